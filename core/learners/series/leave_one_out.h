#pragma once

#include "core/data/dataset.h"

#include <span>

namespace cawpe {

/// In place of a neighbour, where no other row may help to predict a row.
inline constexpr int NoNeighbour = -1;

/// How a nearest-neighbour classifier did under each of several settings, each row being left out in turn.
/// A choice among settings can ignore one row's label, so that the row's own held-out answer is not flattered by it.
/// That sets aside the results of the row's group, and those of the rows that its group answered.
class LeaveOneOutResults {
public:
    static constexpr int AllRows = -1;

    LeaveOneOutResults(std::vector<int> labels, const RowFacts& facts);

    /// The next setting, as each row's nearest row outside its group, or NoNeighbour.
    void add(const std::vector<int>& nearest);
    /// Adds `say` to the vote for the class of the row's neighbour, if it has one.
    void vote(int setting, int row, float say, std::span<float> votes) const;
    double accuracy(int setting, int ignoredRow = AllRows) const;
    /// Ties go to the first.
    int best(int ignoredRow = AllRows) const;

private:
    struct Tally {
        int rows = 0;
        int correct = 0;
    };

    struct Setting {
        std::vector<int> nearest;
        Tally all;
        /// For each group, the results that its labels bear on.
        std::vector<Tally> touched;
    };

    std::vector<int> m_labels;
    /// Each row's group, as its first row.
    std::vector<int> m_groups;
    std::vector<Setting> m_settings;
};

} // namespace cawpe
