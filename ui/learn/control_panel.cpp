#include "ui/learn/control_panel.h"

#include "core/support/text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layout.h"

#include <QCheckBox>
#include <QComboBox>
#include <QSlider>

namespace cawpe::lessons {
namespace {

template <typename Editor>
Editor* described(Editor* editor, const Param& param)
{
    editor->setObjectName(param.key);
    editor->setAccessibleName(param.label);
    editor->setToolTip(literalTip(param.help));
    return editor;
}

} // namespace

ControlPanel::ControlPanel(const std::vector<Control>& controls, int columns, OnChange onChange)
    : m_onChange(std::move(onChange))
{
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(26);
    grid->setVerticalSpacing(10);
    for (int place = 0; const Control& control : controls) {
        QLayout* editor = !control.stops.empty()                      ? sliderFor(control)
                          : control.param.kind == Param::Kind::Switch ? switchFor(control)
                                                                      : choiceFor(control);
        grid->addLayout(editor, place / columns, place % columns);
        ++place;
    }
    for (int column = 0; column < columns; ++column)
        grid->setColumnStretch(column, 1);
}

void ControlPanel::setValues(const ControlValues& settings)
{
    for (auto show = m_show.cbegin(); show != m_show.cend(); ++show)
        (*show)(settings[show.key()]);
}

QLayout* ControlPanel::sliderFor(const Control& control)
{
    auto* slider = described(new QSlider(Qt::Horizontal), control.param);
    slider->setRange(0, int(control.stops.size()) - 1);
    slider->setPageStep(std::max(1, slider->maximum() / 10));
    connect(slider, &QSlider::valueChanged, this,
            [this, control](int stop) { m_onChange(control.param.key, exactNumber(control.stops[stop])); });
    QLabel* shown = label({}, "heading");
    m_show[control.param.key] = [slider, shown, control](const QString& value) {
        const QSignalBlocker blocker(slider);
        slider->setValue(control.nearestStop(value.toDouble()));
        shown->setText(control.fact(value).text);
        slider->setAccessibleDescription(shown->text());
    };
    return column({row({{new ElidedLabel(control.param.label), 1}, shown}), slider}, 3);
}

QLayout* ControlPanel::choiceFor(const Control& control)
{
    const Param& param = control.param;
    QComboBox* box = described(
        comboBox({}, control.labels, [this, param](int index) { m_onChange(param.key, param.choices[index]); }), param);
    box->setMinimumWidth(60);
    m_show[param.key] = [box, param](const QString& value) { box->setCurrentIndex(int(param.choices.indexOf(value))); };
    return column({new ElidedLabel(param.label), box}, 3);
}

QLayout* ControlPanel::switchFor(const Control& control)
{
    auto* box = described(new QCheckBox(control.param.label), control.param);
    connect(box, &QCheckBox::clicked, this,
            [this, key = control.param.key](bool on) { m_onChange(key, on ? "on" : "off"); });
    m_show[control.param.key] = [box](const QString& value) { box->setChecked(value == "on"); };
    return row({box});
}

} // namespace cawpe::lessons
