#pragma once

#include "core/study/study.h"

#include <mutex>
#include <stop_token>

namespace cawpe {

/// The study names no datasets, or a place where there are none.
class MissingDatasets : public InputError {
public:
    using InputError::InputError;
};

/// One entry for each dataset, named, with the study's options and with folders spelled out. A study of imported
/// classifiers alone may list none: it then gets theirs, with no path. Throws InputError for a path that is not there
/// or a name used twice.
std::vector<DatasetEntry> findDatasets(const Study& study);

/// A hash of the entry's files and of its settings. Unlike a fingerprint, it does not depend on how a version reads
/// them.
QString sourceHash(const DatasetEntry& entry);

/// A dataset as a study's learners see it.
struct LoadedDataset {
    DatasetPtr data;
    QString fingerprint;
    /// What reading and preparing it warned of.
    QStringList warnings;
};

/// The entry's tables, roles and goal. These three throw InputError.
RunSpec readSources(const DatasetEntry& entry, const Progress& progress);
LoadedDataset datasetOf(const RunSpec& spec);
LoadedDataset loadDataset(const DatasetEntry& entry, const std::stop_token& stop);

/// One resample alone, split and seeded as it is among the others in Plan::make().
PlanPtr planOfResample(const DatasetPtr& data, int number, int seed);

/// What the analysis plots gains against.
struct DatasetTraits {
    /// These two are 0 if only test files describe the dataset.
    int rows = 0;
    int trainRows = 0;
    /// 0 if only prediction files describe the dataset.
    int features = 0;
    int classes = 0;
    /// The mean absolute gap between a class's share and an even share.
    double imbalance = 0;
};

DatasetTraits traitsOf(const Dataset& data, int trainRows);

/// Lets workers that go through the datasets in turn share one copy of each, and frees it behind them.
class DatasetCache {
public:
    DatasetCache(int count, std::stop_token stop) : m_slots(count), m_stop(std::move(stop)) {}
    std::shared_ptr<const LoadedDataset> get(int index, const DatasetEntry& entry);

private:
    struct Slot {
        std::mutex mutex;
        std::weak_ptr<const LoadedDataset> loaded;
    };

    std::vector<Slot> m_slots;
    std::stop_token m_stop;
    std::mutex m_latestMutex;
    std::shared_ptr<const LoadedDataset> m_latest;
};

/// True if its path does not exist, or is a folder with no data files.
bool isMissing(const DatasetEntry& entry);

} // namespace cawpe
