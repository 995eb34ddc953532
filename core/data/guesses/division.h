#pragma once

#include "core/data/column.h"

#include <span>

namespace cawpe {

/// The first `runs` runs of letters or of digits, with what lies between them. With 0 it is the whole text.
QStringView frontOf(QStringView text, int runs);
/// Texts with equal fronts get one number, in the order of their first places. Each empty text gets its own.
std::vector<int> groupsOfFronts(const QStringList& texts, int runs);

/// Rows divided by the value of a column, or by the front of it. The values of numbers ascend.
class Division {
public:
    Division(ColumnPtr column, int frontRuns);

    int count() const { return int(m_sizes.size()) - 1; }
    /// How many rows have their value in common with another.
    double repeatedRows() const;
    void leaveOut(std::span<const int> rows);
    std::vector<std::vector<int>> rowsByValue() const;
    /// Cohen's kappa between the classes of two rows with one value.
    double agreement(const std::vector<std::vector<int>>& rowsByClass) const;

private:
    /// count() for a row with no value.
    std::vector<int> m_valueOfRow;
    /// The rows of each value, and then 0.
    std::vector<int> m_sizes;
};

} // namespace cawpe
