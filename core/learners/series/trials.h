#pragma once

#include <vector>

namespace cawpe {

/// How a nearest-neighbour classifier did under each of several settings, each row being left out in turn.
/// A choice among settings can ignore one row, so that the row's own held-out answer is not flattered by it.
class Trials {
public:
    static constexpr int AllRows = -1;

    explicit Trials(std::vector<int> labels) : m_labels(std::move(labels)) {}

    /// The next setting, as each row's nearest other row.
    void add(std::vector<int> nearest);
    int answer(int setting, int row) const { return m_labels[m_nearest[setting][row]]; }
    int correct(int setting, int ignoredRow = AllRows) const;
    double accuracy(int setting, int ignoredRow = AllRows) const;
    /// Ties go to the first.
    int best(int ignoredRow = AllRows) const;

private:
    std::vector<int> m_labels;
    std::vector<std::vector<int>> m_nearest;
    std::vector<int> m_correct;
};

} // namespace cawpe
