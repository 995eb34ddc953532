#include "ui/widgets/export_dialog.h"

#include "core/charts/chart_table.h"
#include "core/charts/marks.h"
#include "core/support/error.h"
#include "core/support/text.h"
#include "ui/widgets/announce.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/export_form.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/layout.h"

#include <QClipboard>
#include <QComboBox>
#include <QFormLayout>
#include <QGuiApplication>
#include <QLineEdit>
#include <QPainter>
#include <QPushButton>

namespace cawpe {
namespace {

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

ExportDialog::ExportDialog(std::vector<Report::Figure> figures, QWidget* parent)
    : QDialog(parent), m_figures(std::move(figures)), m_form(new ExportForm), m_preview(label()),
      m_summary(label({}, "quiet")), m_problem(wrappedLabel({}, "bad"))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Export a chart"));
    QStringList titles;
    for (const Report::Figure& figure : m_figures)
        titles << figure.chart.title;
    m_chooser = comboBox(tr("Chart"), {}, [this](int) { showChart(); });
    setItems(m_chooser, titles, 0);
    m_form->form()->insertRow(0, tr("Chart"), m_chooser);
    m_form->form()->setRowVisible(0, m_figures.size() > 1);
    for (const auto& [edit, name] : {std::pair{&m_title, tr("Title")},
                                     {&m_subtitle, tr("Subtitle")},
                                     {&m_xTitle, tr("X axis")},
                                     {&m_yTitle, tr("Y axis")}}) {
        *edit = new QLineEdit;
        m_form->form()->addRow(name, *edit);
        connect(*edit, &QLineEdit::textEdited, this, &ExportDialog::updatePreview);
    }
    connect(m_form, &ExportForm::changed, this, &ExportDialog::updatePreview);
    m_form->setFixedWidth(330);
    m_preview->setAlignment(Qt::AlignCenter);
    m_preview->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_preview->setAccessibleName(tr("Preview"));
    m_summary->setAlignment(Qt::AlignCenter);
    QPushButton* saveButton = button(
        tr("Save…"), [this] { save(); }, "primary");
    saveButton->setDefault(true);
    QLayout* buttons = row(
        {button(tr("Copy"), [this] { copy(); }), Stretch(), button(tr("Cancel"), [this] { reject(); }), saveButton});
    setLayout(row({{column({{m_preview, 1}, m_summary}), 1}, column({m_form, Stretch(), m_problem, buttons})}, 18,
                  {18, 18, 18, 14}));
    resize(1040, 540);
    showChart();
}

void ExportDialog::showChart()
{
    const Chart& chart = m_figures[m_chooser->currentIndex()].chart;
    const Panel& first = chart.panels.front();
    for (const auto& [edit, text] : {std::pair{m_title, chart.title},
                                     {m_subtitle, chart.subtitle},
                                     {m_xTitle, first.x.title},
                                     {m_yTitle, first.y.title}}) {
        edit->setText(text);
        edit->setCursorPosition(0);
    }
    updatePreview();
}

Chart ExportDialog::editedChart() const
{
    return retitled(m_figures[m_chooser->currentIndex()].chart, m_title->text(), m_subtitle->text(), m_xTitle->text(),
                    m_yTitle->text());
}

void ExportDialog::updatePreview()
{
    if (m_form->format() == "csv") {
        TextTable table = chartTable(editedChart());
        m_summary->setText(counted(std::ssize(table.rows), tr("%1 row"), tr("%1 rows")));
        table.rows.resize(std::min<std::size_t>(table.rows.size(), 22));
        m_preview->setStyleSheet("font-family: monospace; font-size: 12px");
        m_preview->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
        return m_preview->setText(table.toCsv());
    }
    const ExportSettings settings = m_form->settings();
    const QSizeF pixels = settings.pixels();
    const double zoom =
        pixels.scaled(m_preview->size() * devicePixelRatio(), Qt::KeepAspectRatio).width() / pixels.width();
    m_preview->setAlignment(Qt::AlignCenter);
    m_preview->setPixmap(mounted(chartImage(editedChart(), settings, zoom), devicePixelRatio()));
    const QString size = fill(tr("%1 × %2 mm"), settings.millimetres.width(), settings.millimetres.height());
    m_summary->setText(m_form->format() == "png" ? fill(tr("%1, %2 × %3 pixels"), size, pixels.width(), pixels.height())
                                                 : size);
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
        accept();
    } catch (...) {
        m_problem->setText(describe(std::current_exception()));
    }
}

void ExportDialog::save()
{
    const QString format = m_form->format();
    const QString path =
        askFileToSave(this, tr("Save the chart"), m_figures[m_chooser->currentIndex()].id + '.' + format,
                      fill(tr("%1 (*.%2);;Any format (*.%3)"), format.toUpper(), format, exportFormats().join(" *.")));
    if (!path.isEmpty())
        reportingFailure([&] {
            exportChart(editedChart(), path, m_form->settings());
            announceSaved(parentWidget(), path);
        });
}

void ExportDialog::copy()
{
    reportingFailure([this] {
        if (m_form->format() == "csv")
            QGuiApplication::clipboard()->setText(chartTable(editedChart()).toCsv());
        else
            QGuiApplication::clipboard()->setImage(chartImage(editedChart(), m_form->settings()));
        announce(parentWidget(), tr("Copied"));
    });
}

} // namespace cawpe
