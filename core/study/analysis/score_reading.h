#pragma once

#include "core/data/table.h"
#include "core/study/analysis/score_table.h"

namespace cawpe {

/// The user's choices about a table of scores. What is not set is decided from the table.
struct ScoreChoices {
    std::optional<QStringList> columns;
    std::optional<bool> higherIsBetter;
    std::optional<double> rope;
};

/// The columns that hold scores, and not names, ids, remarks, sizes or summaries.
QStringList scoreColumnNames(const Table& table);
/// True if the headings or the file's name say that the scores are errors, losses or times.
bool holdsLosses(const Table& table);
/// The chosen columns, over the datasets that have all of them. Closing rows of means or ranks are no datasets. Each
/// such decision is among the result's notes. Throws InputError if the columns cannot be compared.
ScoreTable scoreTableOf(const Table& table, const ScoreChoices& choices = {});

} // namespace cawpe
