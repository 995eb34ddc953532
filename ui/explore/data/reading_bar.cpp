#include "ui/explore/data/reading_bar.h"

#include "core/data/summary.h"
#include "core/support/text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layout.h"

#include <QComboBox>
#include <QSpinBox>

namespace cawpe {
namespace {

void offer(QComboBox* box, bool applies, const QStringList& items, int current)
{
    box->setVisible(applies);
    setItems(box, items, current);
}

QStringList encodingNames(const QString& inUse)
{
    QStringList names;
    for (const EncodingChoice& choice : commonEncodings())
        names << choice.name;
    return names.contains(inUse) ? names : names << inUse;
}

} // namespace

ReadingBar::ReadingBar(Document& document)
    : m_document(document), m_row(row({}, 6)), m_format(label({}, "quiet")), m_firstLine(new QSpinBox)
{
    m_row->addWidget(m_format);
    m_sheet = addChoice(tr("Sheet"), [this](ReadOptions& options, int index) {
        options = {.sheet = m_document.session().spec().source.table->layout.sheets.value(index)};
    });
    m_separator = addChoice(tr("Separator"), [](ReadOptions& options, int index) {
        if (index < std::ssize(Separators))
            options.separator = Separators[index];
    });
    m_decimal = addChoice(tr("Decimal mark"), [](ReadOptions& options, int index) { options.decimal = ".,"[index]; });
    m_header = addChoice(tr("Header"), [](ReadOptions& options, int index) { options.header = index == 0; });
    m_samples = addChoice(tr("Where the samples are"),
                          [](ReadOptions& options, int index) { options.transposed = index == 1; });
    m_dates = addChoice(tr("Order of dates"), [](ReadOptions& options, int index) { options.dayFirst = index == 0; });
    m_encoding = addChoice(tr("Encoding"),
                           [this](ReadOptions& options, int index) { options.encoding = m_encoding->itemText(index); });
    m_firstLine->setAccessibleName(tr("First line"));
    m_firstLine->setToolTip(tr("The line on which the table starts"));
    m_firstLine->setRange(0, 999);
    m_firstLine->setPrefix(tr("From line "));
    m_firstLine->setSpecialValueText(tr("Skip any titles"));
    m_firstLine->setKeyboardTracking(false);
    connect(m_firstLine, &QSpinBox::valueChanged, this,
            [this](int line) { reread([line](ReadOptions& options) { options.firstLine = line; }); });
    m_row->addWidget(m_firstLine);
    setLayout(m_row);
    // A reading that fails leaves the table as it was, and the controls must go back to it.
    connect(&document, &Document::changed, this, &ReadingBar::refresh);
}

QComboBox* ReadingBar::addChoice(const QString& name, const std::function<void(ReadOptions&, int)>& choose)
{
    QComboBox* box = comboBox(
        name, {}, [this, choose](int index) { reread([&](ReadOptions& options) { choose(options, index); }); });
    box->setToolTip(name);
    box->setMinimumContentsLength(10);
    m_row->addWidget(box);
    return box;
}

void ReadingBar::reread(const std::function<void(ReadOptions&)>& change)
{
    ReadOptions options = m_document.session().spec().source.options;
    change(options);
    m_document.reread(options);
}

void ReadingBar::showSeparator(char separator)
{
    QStringList names = separatorNames();
    const std::size_t index = std::min(Separators.find(separator), Separators.size());
    if (index == Separators.size())
        names << QString(QChar(separator));
    offer(m_separator, separator != 0, names, int(index));
}

void ReadingBar::refresh()
{
    const Source& source = m_document.session().spec().source;
    if (!source.table || !m_document.activity().text.isEmpty())
        return;
    const FileLayout& layout = source.table->layout;
    const bool isGrid = layout.format == FileLayout::Format::Delimited || layout.format == FileLayout::Format::Workbook;
    m_format->setText(isGrid ? tr("Read with") : layoutText(layout));
    offer(m_sheet, layout.sheets.size() > 1, layout.sheets, int(layout.sheets.indexOf(layout.sheet)));
    showSeparator(isGrid ? layout.separator : '\0');
    offer(m_decimal, isGrid && layout.decimal != 0, {tr("Decimal point"), tr("Decimal comma")}, layout.decimal == ',');
    offer(m_header, isGrid, {tr("A header"), tr("No header")}, !layout.hasHeader);
    offer(m_samples, isGrid, {tr("Samples in rows"), tr("Samples in columns")}, layout.isTransposed);
    offer(m_dates, layout.hasAmbiguousDates, {tr("Day first"), tr("Month first")},
          !source.options.dayFirst.value_or(layout.dayFirst.value_or(true)));
    const QStringList encodings = encodingNames(source.options.encoding);
    offer(m_encoding, !source.options.encoding.isEmpty(), encodings, int(encodings.indexOf(source.options.encoding)));
    const QSignalBlocker quiet(m_firstLine);
    m_firstLine->setVisible(isGrid);
    if (m_firstLine->value() != source.options.firstLine)
        m_firstLine->setValue(source.options.firstLine);
}

} // namespace cawpe
