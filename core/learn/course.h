#pragma once

#include "core/learn/lesson.h"

namespace cawpe::lessons {

/// The built-in lessons, in order.
const std::vector<Lesson>& course();
/// Reads a teacher's Markdown file. Throws InputError.
Lesson readLesson(const QString& path);
/// A built-in lesson by its id or its number, or else the file of that name. Throws InputError.
Lesson findLesson(const QString& name);

} // namespace cawpe::lessons
