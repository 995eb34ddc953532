#pragma once

#include "core/data/dataset.h"
#include "core/data/table.h"
#include "core/evaluation/fitted_ensemble.h"

#include <QMap>

namespace cawpe {

/// A table's rows, ready for the models of a known dataset.
struct NewRows {
    /// It has the known features, categories and classes, and no labels. A category that is not known is missing.
    Dataset data;
    /// Each row's index into `classes`, or -1 if the table does not say.
    std::vector<int> truth;
    /// The known classes, then those that only the new table has.
    QStringList classes;
    std::vector<Notice> notices;
    /// The known rows of each of `classes`, by which AUC is weighted.
    std::vector<int> trainCounts;

    /// `known` was prepared from `source`. Throws InputError if `table` has no rows or lacks a feature.
    static NewRows from(const Table& table, const Dataset& known, const Table& source);
    int labelledCount() const;
};

/// Each metric, by its id, over the rows that have a class. Empty if none has.
QMap<QString, double> scoresOn(const NewRows& rows, const EnsembleAnswers& answers, Goal goal);
/// Says which rows were scored, and gives each metric's name and value.
QString scoresSentence(const NewRows& rows, const QMap<QString, double>& scores);

} // namespace cawpe
