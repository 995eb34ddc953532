#pragma once

#include "core/charts/report.h"
#include "core/learn/lesson.h"
#include "core/support/progress.h"

namespace cawpe::lessons {

enum class Answers { Hidden, Shown };

/// A lesson on paper: every step as it opens, with its question and its tasks.
Report handoutOf(const Lesson& lesson, std::uint64_t seed, Answers answers, const Progress& progress = {});
/// A handout as Markdown, which shows each figure from ID.png.
QString notesOf(const Report& handout);

} // namespace cawpe::lessons
