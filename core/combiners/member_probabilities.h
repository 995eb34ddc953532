#pragma once

#include "core/data/rows.h"
#include "core/support/matrix.h"

#include <functional>

namespace cawpe {

/// What the members say about some rows: one rows x classes matrix each.
struct MemberProbabilities {
    Rows rows;
    std::vector<MatrixView> members;
};

/// A fitted combiner: turns the members' probabilities into rows x classes probabilities. It never reads the rows'
/// labels.
using Combination = std::function<Matrix(const MemberProbabilities&)>;

} // namespace cawpe
