#pragma once

#include "core/learn/control.h"

#include <QBoxLayout>
#include <QWidget>

namespace cawpe::lessons {

/// Sliders, choices and switches for some controls. Each editor's object name is its control's key.
class ControlPanel : public QWidget {
public:
    /// Hears only of the user's changes.
    using OnChange = std::function<void(const QString& key, const QString& value)>;

    /// Laid out in rows of `columns`.
    ControlPanel(const std::vector<Control>& controls, int columns, OnChange onChange);

    void setValues(const ControlValues& settings);

private:
    QLayout* sliderFor(const Control& control);
    QLayout* choiceFor(const Control& control);
    QLayout* switchFor(const Control& control);

    OnChange m_onChange;
    QMap<QString, std::function<void(const QString& value)>> m_show;
};

} // namespace cawpe::lessons
