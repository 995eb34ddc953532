#pragma once

#include "core/data/dataset.h"
#include "core/data/table.h"

namespace cawpe {

/// The user's choices about a table's columns and rows. What is not set takes a safe default.
struct Roles {
    QString target;
    /// Above 0, a stratified sample of about this many rows stands in for the table.
    int sampleRows = 0;

    bool operator==(const Roles&) const = default;
};

struct Prepared {
    /// Null if nothing can be trained on the table. `refusal` then says why.
    DatasetPtr dataset;
    QString refusal;
    QString target;
    /// The columns that would do as a target.
    QStringList targetCandidates;
    /// The table's notices, then those of preparing it.
    std::vector<Notice> notices;
};

/// Gives columns their roles. A `test` table's rows follow the others, as Dataset::givenTrainRows describes.
Prepared prepare(const Table& table, const Roles& roles = {}, const Table* test = nullptr);

} // namespace cawpe
