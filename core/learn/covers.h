#pragma once

#include "core/learn/lesson.h"

namespace cawpe::lessons {

/// A quick picture of a built-in lesson's first step, without any words.
Chart coverOf(const Lesson& lesson, const std::stop_token& stop);
Chart sandboxCover(const std::stop_token& stop);

} // namespace cawpe::lessons
