#pragma once

#include "core/project/project.h"
#include "core/study/running/study_status.h"

namespace cawpe {

/// One of a study's datasets for Explore, with the study's own learners, splits and finished predictions.
/// The members of the first ensemble are ticked.
Project projectOfDataset(const StudyStatus& status, int dataset, const Progress& progress);
/// The same for a dataset that only other tools' prediction files describe.
Imported importedOfDataset(const StudyStatus& status, int dataset, const Progress& progress);

} // namespace cawpe
