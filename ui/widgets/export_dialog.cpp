#include "ui/widgets/export_dialog.h"

#include "core/charts/chart_table.h"
#include "core/charts/for_print.h"
#include "core/support/error.h"
#include "core/support/text.h"
#include "ui/widgets/announce.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/edits_form.h"
#include "ui/widgets/export_form.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/tab_order.h"

#include <QClipboard>
#include <QComboBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QGuiApplication>
#include <QMenu>
#include <QPainter>
#include <QPushButton>
#include <QScrollArea>

namespace cawpe {
namespace {

constexpr int SideWidth = 350;

/// The picture with an edge, on a chequer where it is transparent.
QPixmap mounted(const QImage& image, double pixelRatio)
{
    QPixmap pixmap(image.size());
    pixmap.fill(Qt::white);
    QPainter painter(&pixmap);
    painter.fillRect(pixmap.rect(), QBrush(QColor(0xD8DBE2), Qt::Dense4Pattern));
    painter.drawImage(image.rect(), image);
    painter.setPen(QColor(128, 128, 128, 110));
    painter.drawRect(pixmap.rect().adjusted(0, 0, -1, -1));
    painter.end();
    pixmap.setDevicePixelRatio(pixelRatio);
    return pixmap;
}

} // namespace

ExportDialog::ExportDialog(std::vector<Report::Figure> figures, QWidget* parent, EditsKeeper* keeper)
    : QDialog(parent), m_figures(std::move(figures)), m_keeper(keeper),
      m_edits(keeper ? keeper->figureEdits() : EditsByChart()), m_panels(new QMenu(this)), m_form(new ExportForm),
      m_editsArea(scrolling(new QWidget)), m_preview(label()), m_caption(wrappedLabel()), m_summary(label({}, "quiet")),
      m_problem(wrappedLabel({}, "bad")), m_useBetterSize(button(tr("Use that size"), [this] {
          m_form->setSize(m_fit.betterSize.value_or(m_fit.settings.millimetres));
      }))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Export a chart"));
    addChooser();
    connect(m_form, &ExportForm::changed, this, [this] {
        if (m_form->settings().isForPaper != m_editsAreForPaper)
            showEdits();
        refit();
    });
    m_preview->setAlignment(Qt::AlignCenter);
    m_preview->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_preview->setAccessibleName(tr("Preview"));
    m_caption->setAccessibleName(tr("Caption"));
    m_caption->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_summary->setAlignment(Qt::AlignCenter);
    QPushButton* saveButton = button(
        tr("Save…"), [this] { save(); }, "primary");
    saveButton->setDefault(true);
    QLayout* buttons = row(
        {button(tr("Copy"), [this] { copy(); }), Stretch(), button(tr("Cancel"), [this] { reject(); }), saveButton});
    QWidget* side = frame(column({m_form, Space{4}, {m_editsArea, 1}, buttons}));
    side->setFixedWidth(SideWidth);
    setLayout(row({{column({{m_preview, 1}, m_summary, m_caption, row({{m_problem, 1}, m_useBetterSize})}), 1}, side},
                  18, {18, 18, 18, 14}));
    resize(1100, 680);
    showEdits();
    refit();
}

void ExportDialog::addChooser()
{
    QStringList titles;
    for (const Report::Figure& figure : m_figures) {
        titles << figure.chart.title;
        m_panels->addAction(literalCaption(figure.chart.title), this, &ExportDialog::refit)->setCheckable(true);
    }
    m_chooser = comboBox(tr("Chart"), {}, [this](int) {
        showEdits();
        refit();
    });
    setItems(m_chooser, titles, 0);
    QPushButton* join = button(tr("Panels"));
    join->setToolTip(tr("Join the ticked charts into one lettered figure"));
    join->setMenu(m_panels);
    m_form->form()->insertRow(0, tr("Chart"), row({{m_chooser, 1}, join}, 4));
    m_form->form()->setRowVisible(0, m_figures.size() > 1);
}

const Report::Figure& ExportDialog::chosen() const
{
    return m_figures[m_chooser->currentIndex()];
}

void ExportDialog::showEdits()
{
    m_editsAreForPaper = m_form->settings().isForPaper;
    const auto onEdit = [this, id = chosen().id](const FigureEdits& edits) {
        m_edits[id] = edits;
        if (edits == FigureEdits())
            m_edits.erase(id);
        refit();
    };
    m_editsArea->setWidget(
        new EditsForm(figureOf(chosen().chart, {}, m_form->settings()), editsOf(m_edits, chosen().id), onEdit));
}

Chart ExportDialog::chosenAs(const QString& format) const
{
    return figureOf(chosen().chart, editsOf(m_edits, chosen().id), m_form->settings(), format);
}

void ExportDialog::refit()
{
    const ExportSettings settings = m_form->settings();
    const bool isPicture = m_form->format() != "csv";
    std::vector<Chart> parts;
    for (int i = 0; const Report::Figure& figure : m_figures) {
        if ((m_panels->actions().at(i++)->isChecked() && isPicture) || &figure == &chosen())
            parts.push_back(figureOf(figure.chart, editsOf(m_edits, figure.id), settings));
    }
    m_figure = lettered(std::move(parts));
    m_fit = FigureFit::of(m_figure, settings);
    m_caption->setText(m_figure.caption);
    m_caption->setVisible(isPicture && settings.isForPaper);
    m_problem->setText(isPicture ? m_fit.advice() : QString());
    m_useBetterSize->setVisible(isPicture && m_fit.betterSize);
    layout()->activate();
    updatePreview();
}

void ExportDialog::updatePreview()
{
    if (m_form->format() == "csv") {
        TextTable table = chartTable(chosenAs("csv"));
        m_summary->setText(rowsText(std::ssize(table.rows)));
        table.rows.resize(std::min<std::size_t>(table.rows.size(), 22));
        m_preview->setStyleSheet("font-family: monospace; font-size: 12px");
        m_preview->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
        return m_preview->setText(table.toCsv());
    }
    const ExportSettings& settings = m_fit.settings;
    const QSizeF pixels = settings.pixels();
    const double zoom =
        pixels.scaled(m_preview->size() * devicePixelRatio(), Qt::KeepAspectRatio).width() / pixels.width();
    m_preview->setAlignment(Qt::AlignCenter);
    m_preview->setPixmap(mounted(chartImage(m_figure, settings, zoom), devicePixelRatio()));
    const QString size = fill(tr("%1 × %2 mm"), settings.millimetres.width(), settings.millimetres.height());
    m_summary->setText(m_form->format() == "png" ? fill(tr("%1, %2 × %3 pixels"), size, pixels.width(), pixels.height())
                                                 : size);
}

bool ExportDialog::focusNextPrevChild(bool next)
{
    focusAlongLayouts(*this, next);
    return true;
}

void ExportDialog::resizeEvent(QResizeEvent* event)
{
    QDialog::resizeEvent(event);
    layout()->activate();
    updatePreview();
}

void ExportDialog::reportingFailure(const std::function<void()>& action)
{
    try {
        action();
        m_form->remember();
        if (m_keeper)
            m_keeper->setFigureEdits(m_edits);
        accept();
    } catch (...) {
        m_problem->setText(describe(std::current_exception()));
    }
}

void ExportDialog::save()
{
    const QString format = m_form->format();
    const QString path =
        askFileToSave(this, tr("Save the chart"), chosen().id + '.' + format,
                      fill(tr("%1 (*.%2);;Any format (*.%3)"), format.toUpper(), format, exportFormats().join(" *.")));
    if (!path.isEmpty())
        reportingFailure([&] {
            exportFigure(m_figure.parts.empty() ? chosenAs(QFileInfo(path).suffix()) : m_figure, path, m_fit.settings);
            announceSaved(parentWidget(), path);
        });
}

void ExportDialog::copy()
{
    reportingFailure([this] {
        if (m_form->format() == "csv")
            QGuiApplication::clipboard()->setText(chartTable(chosenAs("csv")).toCsv());
        else
            QGuiApplication::clipboard()->setImage(chartImage(m_figure, m_fit.settings));
        announce(parentWidget(), tr("Copied"));
    });
}

} // namespace cawpe
