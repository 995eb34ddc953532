#pragma once

#include <QWheelEvent>

namespace cawpe {

/// A control that does not change when the page is scrolled past it.
template <typename Control>
class Steady : public Control {
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

} // namespace cawpe
