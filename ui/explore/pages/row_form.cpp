#include "ui/explore/pages/row_form.h"

#include "core/data/quantities.h"
#include "core/data/spellings.h"
#include "core/io/cells/dates.h"
#include "core/io/cells/times.h"
#include "core/support/text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/steady.h"

#include <QComboBox>
#include <QLineEdit>
#include <QScrollArea>
#include <QSlider>

namespace cawpe {
namespace {

constexpr int MostFields = 80;
constexpr int MostListedCategories = 2000;
constexpr int SliderSteps = 200;

int stepsOf(const NumberRange& range)
{
    return range.isWhole ? int(std::clamp<double>(range.high - range.low, 0, SliderSteps)) : SliderSteps;
}

/// Rounded to about the size of one step, so that it reads well.
double cellAt(const NumberRange& range, int step)
{
    const double exact = std::lerp(range.low, range.high, double(step) / std::max(1, stepsOf(range)));
    const double decimals =
        range.isWhole ? 0 : std::ceil(-std::log10(range.high / SliderSteps - range.low / SliderSteps));
    const double rounded = decimals < 20 ? QString::number(exact, 'f', int(std::max(decimals, 0.0))).toDouble() : exact;
    return std::clamp(rounded, range.low, range.high);
}

int stepAt(const NumberRange& range, double cell)
{
    const double share = (cell / 2 - range.low / 2) / (range.high / 2 - range.low / 2);
    return std::isnan(share) ? 0 : int(std::lround(std::clamp(share, 0.0, 1.0) * stepsOf(range)));
}

QString shownCell(const Column& column, double cell)
{
    return std::isnan(cell) || column.type().isDate || column.type().isTime ? column.textOf(cell)
                                                                            : roundedNumber(cell, 6);
}

/// Nothing while the text is no value yet.
std::optional<double> typedCell(const Column& column, const QString& text)
{
    if (gapOf(text.trimmed()) == Gap::Always)
        return Missing;
    if (column.type().isDate)
        return readDate(text.trimmed(), {});
    if (column.type().isTime) {
        const std::optional<TimeReading> time = readTime(text.trimmed());
        return time ? std::optional(time->seconds) : std::nullopt;
    }
    const Quantities typed = quantitiesOf({text.trimmed()});
    const double number = typed.unit.isEmpty() || typed.unit == column.type().unit ? typed.values.front() : Missing;
    return std::isnan(number) ? std::nullopt : std::optional(number);
}

} // namespace

RowForm::RowForm(std::function<void()> onEdit)
    : m_onEdit(std::move(onEdit)), m_search(new QLineEdit), m_area(scrolling(new QWidget))
{
    m_search->setPlaceholderText(tr("Find a feature"));
    m_search->setAccessibleName(m_search->placeholderText());
    m_search->setClearButtonEnabled(true);
    m_search->hide();
    connect(m_search, &QLineEdit::textEdited, this, &RowForm::rebuild);
    setLayout(column({m_search, {m_area, 1}}, 6, {0, 4, 0, 0}));
}

void RowForm::setData(DatasetPtr data, std::vector<FeatureGuide> guides)
{
    m_data = std::move(data);
    m_guides = std::move(guides);
    m_fields.clear();
    takeTypicalRow();
    m_search->clear();
    m_search->setVisible(std::ssize(m_guides) > MostFields / 2);
    rebuild();
}

void RowForm::takeTypicalRow()
{
    m_cells.resize(m_guides.size());
    std::ranges::transform(m_guides, m_cells.begin(), &FeatureGuide::typical);
    for (const Field& field : m_fields)
        showCell(field);
}

void RowForm::takeRow(const Dataset& rows, int row)
{
    for (std::size_t feature = 0; feature < m_cells.size(); ++feature)
        m_cells[feature] = (*rows.features[feature])[row];
    for (const Field& field : m_fields)
        showCell(field);
}

void RowForm::rebuild()
{
    m_fields.clear();
    auto* grid = new QGridLayout;
    grid->setContentsMargins(0, 0, 6, 0);
    grid->setVerticalSpacing(5);
    grid->setColumnStretch(0, 4);
    grid->setColumnStretch(1, 5);
    int unshown = 0;
    for (int feature = 0; feature < std::ssize(m_cells); ++feature) {
        const Column& column = *m_data->features[feature];
        const int line = int(m_fields.size());
        if (!column.name().contains(m_search->text().trimmed(), Qt::CaseInsensitive) ||
            (line == MostFields && ++unshown))
            continue;
        Field& field = m_fields.emplace_back(Field{feature});
        auto* name = new ElidedLabel(column.name());
        name->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        grid->addWidget(name, line, 0);
        if (column.isCategorical()) {
            grid->addWidget(field.box = categoryBox(feature), line, 1, 1, 2);
        } else {
            makeNumberControls(field);
            grid->addWidget(field.slider, line, 1);
            grid->addWidget(field.edit, line, 2);
        }
        showCell(field);
    }
    const QString rest =
        counted(unshown, tr("Search to find %1 more feature."), tr("Search to find %1 more features."));
    m_area->setWidget(frame(column({grid, label(unshown > 0 ? rest : QString(), "quiet"), Stretch()})));
}

QComboBox* RowForm::categoryBox(int feature)
{
    const Column& column = *m_data->features[feature];
    QComboBox* box =
        comboBox(column.name(), {}, [this, feature](int index) { edit(feature, index == 0 ? Missing : index - 1); });
    box->addItems(QStringList{tr("(missing)")} + column.categories().mid(0, MostListedCategories));
    return box;
}

void RowForm::makeNumberControls(Field& field)
{
    const Column& column = *m_data->features[field.feature];
    const NumberRange range = m_guides[field.feature].range;
    field.slider = new Steady<QSlider>;
    field.slider->setOrientation(Qt::Horizontal);
    field.slider->setAccessibleName(column.name());
    field.slider->setRange(0, stepsOf(range));
    field.slider->setEnabled(range.low < range.high);
    field.edit = new QLineEdit;
    field.edit->setAccessibleName(column.name());
    field.edit->setPlaceholderText(tr("missing"));
    field.edit->setFixedWidth(96);
    connect(field.slider, &QSlider::valueChanged, field.edit, [this, field, range](int step) {
        edit(field.feature, cellAt(range, step));
        field.edit->setText(shownCell(*m_data->features[field.feature], m_cells[field.feature]));
    });
    connect(field.edit, &QLineEdit::textEdited, field.slider, [this, field, range](const QString& text) {
        if (const auto cell = typedCell(*m_data->features[field.feature], text)) {
            edit(field.feature, *cell);
            const QSignalBlocker quiet(field.slider);
            field.slider->setValue(stepAt(range, *cell));
        }
    });
    // Text that is no value gives way to the value that the chart was drawn for.
    connect(field.edit, &QLineEdit::editingFinished, field.slider, [this, field, data = m_data] {
        if (data == m_data)
            showCell(field);
    });
}

void RowForm::showCell(const Field& field) const
{
    const double cell = m_cells[field.feature];
    if (field.box)
        return field.box->setCurrentIndex(std::isnan(cell) ? 0 : int(cell) + 1);
    const QSignalBlocker quiet(field.slider);
    field.slider->setValue(stepAt(m_guides[field.feature].range, cell));
    field.edit->setText(shownCell(*m_data->features[field.feature], cell));
    field.edit->setCursorPosition(0);
}

void RowForm::edit(int feature, double cell)
{
    m_cells[feature] = cell;
    m_onEdit();
}

} // namespace cawpe
