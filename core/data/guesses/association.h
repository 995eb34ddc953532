#pragma once

#include "core/data/table.h"

namespace cawpe {

/// A quick test of which columns can be predicted, made on a sample of a table's rows and columns.
class Associations {
public:
    explicit Associations(const Table& table);

    /// False if the table has too few rows for the test to find even a strong association.
    bool canTell() const;
    /// True if some other column goes with this one far more than chance explains, by a chi-squared test.
    bool isPredictable(int column) const;

private:
    /// For each sampled row, one of a few bins of the column's values.
    std::vector<int> binsOf(int column) const;

    const Table& m_table;
    std::vector<int> m_rows;
    std::map<int, std::vector<int>> m_predictors;
};

} // namespace cawpe
