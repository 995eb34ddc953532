#pragma once

#include <functional>

class QDoubleSpinBox;

namespace cawpe {

/// The control for the region of practical equivalence. `onChange` hears of every change of its value.
QDoubleSpinBox* ropeBox(double most, const std::function<void(double)>& onChange);

} // namespace cawpe
