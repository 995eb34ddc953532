#pragma once

#include "core/charts/web_page.h"
#include "core/learn/lesson.h"
#include "core/support/progress.h"

namespace cawpe::lessons {

/// The lesson with its questions and tasks, and a frame for each stop of every step's main control.
WebPage webPageOf(const Lesson& lesson, std::uint64_t seed, const Progress& progress = {});

} // namespace cawpe::lessons
