#pragma once

#include "core/data/column.h"

namespace cawpe {

/// What learners see. Shared as const; a copy shares its columns, so one with fewer features is cheap.
struct Dataset {
    QString name;
    std::vector<ColumnPtr> features;
    QString target;
    QStringList classes;
    /// Each row's index into `classes`. It is -1 only in rows that are to be predicted.
    std::vector<int> labels;
    /// Each row's line in its file, from 1. Empty for generated data.
    std::vector<int> lines;
    /// Above 0 when the user gave a test file: the rows from this index on came from it.
    int givenTrainRows = 0;
    /// Each row is one series: the features are its time points in order, all numeric and none missing.
    bool isSeries = false;

    int rowCount() const { return int(labels.size()); }
    int featureCount() const { return int(features.size()); }
    int classCount() const { return int(classes.size()); }
    int line(int row) const { return lines.empty() ? row + 1 : lines[row]; }
};

using DatasetPtr = std::shared_ptr<const Dataset>;

/// A hash of all that a fit depends on: cells, kinds, labels and the given split. It reads every cell.
QByteArray fingerprint(const Dataset& data);

} // namespace cawpe
