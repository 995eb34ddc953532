#pragma once

#include "core/learn/shapes.h"

namespace cawpe::lessons {

/// Lessons fit hundreds of models while a class waits, so they take a sample of anything larger.
inline constexpr int MostLessonRows = 400;

/// The choice among the datasets that lessons can use.
Control dataControl(const QString& initial);
DatasetPtr lessonData(const QString& id, Seed seed);
/// `data`, or a stratified sample whose name says that it is one.
DatasetPtr lessonSized(const Dataset& data);

Control shapeControl(const QString& initial);
Control noiseControl(double initial);

} // namespace cawpe::lessons
