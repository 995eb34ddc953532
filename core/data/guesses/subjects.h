#pragma once

#include "core/data/dataset.h"

#include <optional>

namespace cawpe {

/// A column that tells which subject each row belongs to: a patient, a speaker, a machine.
struct Subjects {
    ColumnPtr column;
    /// Above 0, only this many runs of letters or digits at the front of each cell name the subject.
    int frontRuns = 0;
    /// How far a subject's rows agree on their class, from 0 for chance to 1.
    double agreement = 0;

    /// The subject that each of some cells names. Empty for a missing cell.
    QStringList namesIn(const Column& cells) const;
};

/// Looks through `columns`, which have the rows of `data`, for one whose many values repeat and that is named like a
/// subject or nearly fixes the class. The front part of an id will do too.
std::optional<Subjects> findSubjects(const std::vector<ColumnPtr>& columns, const Dataset& data);
/// The subjects of a column that the user named. Nothing if neither its values nor their front parts repeat.
std::optional<Subjects> subjectsIn(const ColumnPtr& column, const Dataset& data);

} // namespace cawpe
