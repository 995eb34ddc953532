#pragma once

#include "core/study/study.h"

namespace cawpe {

/// The script among the split files that runs a scikit-learn estimator on them.
inline constexpr auto SklearnScript = "run_sklearn.py";

/// What writeSplits() did.
struct WrittenSplits {
    QStringList datasets;
    QStringList warnings;
};

/// Writes each dataset as the study's learners see it, the rows of each resample and of its inner folds, and
/// SklearnScript. A dataset that cannot be read is left out with a warning. Throws InputError if none can be.
WrittenSplits writeSplits(const Study& study, const QString& folder);

} // namespace cawpe
