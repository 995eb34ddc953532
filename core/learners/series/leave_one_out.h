#pragma once

#include <vector>

namespace cawpe {

/// How a nearest-neighbour classifier did under each of several settings, each row being left out in turn.
/// A choice among settings can ignore one row's label, so that the row's own held-out answer is not flattered by it.
/// That sets aside the row's result, and the results of the rows that it answered.
class LeaveOneOutResults {
public:
    static constexpr int AllRows = -1;

    explicit LeaveOneOutResults(std::vector<int> labels) : m_labels(std::move(labels)) {}

    /// The next setting, as each row's nearest other row.
    void add(const std::vector<int>& nearest);
    int answer(int setting, int row) const { return m_labels[m_settings[setting].nearest[row]]; }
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
        /// For each row, the results that its label bears on.
        std::vector<Tally> touched;
    };

    std::vector<int> m_labels;
    std::vector<Setting> m_settings;
};

} // namespace cawpe
