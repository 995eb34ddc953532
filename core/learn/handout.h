#pragma once

#include "core/charts/report.h"
#include "core/learn/demo_context.h"
#include "core/learn/lesson.h"

namespace cawpe::lessons {

/// A lesson played through, with every step as it opens: its text, its figures and its answers.
Report handoutOf(const Lesson& lesson, std::uint64_t seed);
/// A handout as Markdown, which shows each figure from ID.png.
QString notesOf(const Report& handout);
/// A quick picture of the first step, without any words.
Chart coverOf(const Lesson& lesson, const std::stop_token& stop);
Chart sandboxCover(const std::stop_token& stop);
/// A step as it opens.
DemoInput openingInput(const Step& step, std::uint64_t seed);

} // namespace cawpe::lessons
