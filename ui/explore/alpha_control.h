#pragma once

#include "ui/explore/session/session.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QSlider;

namespace cawpe {

class AlphaEdit;

/// Alpha as a slider from 0 to infinity and as a number, with a word on what choosing it by eye costs.
class AlphaControl : public QWidget {
public:
    explicit AlphaControl(Session& session);
    void refresh();

private:
    Session& m_session;
    QSlider* m_slider;
    AlphaEdit* m_number;
    QLabel* m_note;
    QPushButton* m_combinerSwitch;
};

} // namespace cawpe
