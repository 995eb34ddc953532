#pragma once

#include "core/data/column.h"

namespace cawpe {

/// What ties rows together. It travels with them into every subset, and every fold that is drawn respects it.
struct RowFacts {
    /// Each row's group, from 0: its subject, or the copies that it is one of. A group is held out whole.
    /// Empty if every row stands alone.
    std::vector<int> groups;
    /// Each row's rank in time, from 0, shared by rows of one moment. A row is predicted only from earlier rows.
    /// Empty if order does not matter.
    std::vector<int> times;

    bool isEmpty() const { return groups.empty() && times.empty(); }
    RowFacts withRows(const std::vector<int>& rows) const;
};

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
    /// A series' channels, which are equally long and lie one after another among the features.
    int channels = 1;
    RowFacts facts;

    int rowCount() const { return int(labels.size()); }
    int featureCount() const { return int(features.size()); }
    int classCount() const { return int(classes.size()); }
    int line(int row) const { return lines.empty() ? row + 1 : lines[row]; }
    /// A copy of some rows, in the order given, with their labels, lines and facts, and no given split.
    Dataset withRows(const std::vector<int>& rows) const;
    /// The same rows, with all of their facts, described by other columns.
    Dataset withFeatures(std::vector<ColumnPtr> columns) const;
};

using DatasetPtr = std::shared_ptr<const Dataset>;

/// A hash of all that a fit depends on: cells, kinds, labels, row facts and the given split. It reads every cell.
QByteArray fingerprint(const Dataset& data);

} // namespace cawpe
