#pragma once

#include "core/data/dataset.h"
#include "core/data/table.h"

namespace cawpe {

/// Another table's rows, in the features and codes of a known dataset.
struct MatchedRows {
    /// Categories and classes that the known dataset lacks come after its own. A row with no class has the label -1.
    Dataset data;
    std::vector<Notice> notices;
};

/// `known` was prepared from `source`. Columns match by name, or by place if either table has no header.
/// Throws InputError, naming the features that `other` lacks.
MatchedRows matchRows(const Dataset& known, const Table& source, const Table& other);
QStringList featureNames(const Dataset& data);
/// `train`, then the rows of `test`, which was matched to it.
Dataset withTestRows(const Dataset& train, const Dataset& test);

} // namespace cawpe
