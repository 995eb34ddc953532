#pragma once

#include "core/learn/shapes.h"

namespace cawpe::lessons {

/// Lessons fit hundreds of models while a class waits, so they take a sample of anything larger.
inline constexpr int MostLessonRows = 400;
inline constexpr int MostLessonMembers = 12;

/// The choice among the datasets that lessons can use.
Control dataControl(const QString& initial);
DatasetPtr lessonData(const QString& id, Seed seed);
/// A teacher's data file. With no `target`, it is guessed. Throws InputError.
DatasetPtr readLessonData(const QString& path, const QString& target);
/// Throws InputError for a bad recipe, for fewer than `fewest`, or for more than MostLessonMembers.
void checkLessonMembers(const std::vector<Recipe>& members, int fewest);
/// `data`, or a stratified sample whose name says that it is one.
DatasetPtr lessonSized(const Dataset& data);

/// A share of the rows that is drawn with replacement.
Control bagSizeControl();
/// A share that is drawn without. Its demonstrations fit every stop at once.
Control rowShareControl();
Control shapeControl(const QString& initial);
Control noiseControl(double initial);

} // namespace cawpe::lessons
