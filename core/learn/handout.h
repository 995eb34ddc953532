#pragma once

#include "core/learn/demo_context.h"
#include "core/learn/lesson.h"

namespace cawpe::lessons {

/// A lesson played through, with every step as it opens.
struct Handout {
    /// Each figure under a name for its files: "2-curve".
    std::vector<std::pair<QString, Chart>> figures;
    /// The text and the answers, as Markdown that shows each figure from NAME.png.
    QString notes;
};

Handout handoutOf(const Lesson& lesson, std::uint64_t seed);
/// A quick picture of the first step, without any words.
Chart coverOf(const Lesson& lesson, const std::stop_token& stop);
Chart sandboxCover(const std::stop_token& stop);
/// A step as it opens.
DemoInput openingInput(const Step& step, std::uint64_t seed);

} // namespace cawpe::lessons
