#include "ui/widgets/edits_form.h"

#include "core/charts/editing.h"
#include "core/support/text.h"
#include "ui/charts/chart_style.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layout.h"

#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QToolButton>

namespace cawpe {
namespace {

QLineEdit* lineEdit(const QString& name, const QString& text, const QString& placeholder = {})
{
    auto* edit = new QLineEdit(text);
    edit->setAccessibleName(name);
    edit->setPlaceholderText(placeholder);
    edit->setCursorPosition(0);
    return edit;
}

QIcon swatch(const QColor& colour)
{
    QPixmap pixmap(32, 32);
    pixmap.fill(colour);
    return pixmap;
}

} // namespace

EditsForm::EditsForm(const Chart& chart, FigureEdits edits, std::function<void(const FigureEdits&)> onEdit)
    : m_edits(std::move(edits)), m_onEdit(std::move(onEdit))
{
    auto* form = new QFormLayout(this);
    form->setContentsMargins({});
    form->addRow(tr("Title"), textField(tr("Title"), chart.title, m_edits.title));
    form->addRow(tr("Subtitle"), textField(tr("Subtitle"), chart.subtitle, m_edits.subtitle));
    const Panel& first = chart.panels.front();
    for (const auto& [name, axis, axisEdits] :
         {std::tuple{tr("X axis"), &first.x, &m_edits.x}, {tr("Y axis"), &first.y, &m_edits.y}}) {
        if (axis->hidden)
            continue;
        form->addRow(name, textField(name, axis->title, axisEdits->title));
        if (takesLimits(*axis))
            form->addRow(tr("from"), row({limitField(fill(tr("%1 from"), name), axisEdits->min), label(tr("to")),
                                          limitField(fill(tr("%1 to"), name), axisEdits->max)},
                                         6));
    }
    const std::vector<LegendEntry> entries = legendOf(chart);
    if (entries.empty())
        return;
    QComboBox* place = comboBox(tr("Legend"), {tr("Above"), tr("Right"), tr("Below"), tr("None")}, [this](int index) {
        m_edits.legend = LegendPlace(index);
        m_onEdit(m_edits);
    });
    place->setCurrentIndex(int(m_edits.legend.value_or(chart.legendPlace)));
    form->addRow(tr("Legend"), place);
    for (const LegendEntry& entry : entries)
        form->addRow(seriesRow(entry));
}

QWidget* EditsForm::textField(const QString& name, const QString& own, std::optional<QString>& edit)
{
    QLineEdit* field = lineEdit(name, edit.value_or(own));
    connect(field, &QLineEdit::textEdited, this, [this, own, &edit](const QString& text) {
        edit = text == own ? std::nullopt : std::optional(text);
        m_onEdit(m_edits);
    });
    return field;
}

QWidget* EditsForm::limitField(const QString& name, std::optional<double>& limit)
{
    QLineEdit* field = lineEdit(name, limit ? exactNumber(*limit) : QString(), tr("automatic"));
    connect(field, &QLineEdit::textEdited, this, [this, &limit](QString text) {
        bool isNumber = false;
        const double value = text.remove('%').replace(',', '.').toDouble(&isNumber);
        limit = isNumber && std::isfinite(value) ? std::optional(value) : std::nullopt;
        m_onEdit(m_edits);
    });
    return field;
}

void EditsForm::editSeries(const QString& name, const std::function<void(SeriesEdits&)>& change)
{
    change(m_edits.series[name]);
    if (m_edits.series[name] == SeriesEdits())
        m_edits.series.erase(name);
    m_onEdit(m_edits);
}

QLayout* EditsForm::seriesRow(const LegendEntry& entry)
{
    const QString name = entry.name;
    const SeriesEdits now = m_edits.series.contains(name) ? m_edits.series[name] : SeriesEdits();
    auto* shown = new QCheckBox;
    shown->setAccessibleName(fill(tr("Show %1"), name));
    shown->setChecked(!now.isHidden);
    connect(shown, &QCheckBox::clicked, this,
            [this, name](bool isShown) { editSeries(name, [&](SeriesEdits& series) { series.isHidden = !isShown; }); });

    const QColor own =
        now.colour.isEmpty() ? ChartStyle().colour({entry.ink.role, entry.ink.index}) : QColor(now.colour);
    auto* colour = new QToolButton;
    colour->setAccessibleName(fill(tr("Colour of %1"), name));
    colour->setIcon(swatch(own));
    connect(colour, &QToolButton::clicked, this, [this, name, colour, own] {
        const QColor chosen = QColorDialog::getColor(own, this, colour->accessibleName());
        if (!chosen.isValid())
            return;
        colour->setIcon(swatch(chosen));
        editSeries(name, [&](SeriesEdits& series) { series.colour = chosen.name(); });
    });

    QLineEdit* field = lineEdit(fill(tr("Name of %1"), name), now.name.isEmpty() ? name : now.name, name);
    connect(field, &QLineEdit::textEdited, this, [this, name](const QString& text) {
        editSeries(name, [&](SeriesEdits& series) { series.name = text == name ? QString() : text; });
    });
    return row({shown, colour, {field, 1}}, 4);
}

} // namespace cawpe
