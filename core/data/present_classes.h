#pragma once

#include "core/data/rows.h"
#include "core/support/matrix.h"

namespace cawpe {

/// The classes that some rows hold, numbered 0, 1, ... for the methods that cannot fit a class with no rows.
class PresentClasses {
public:
    explicit PresentClasses(const Rows& rows);
    /// `labels` ascend, and are below `classes`.
    PresentClasses(std::vector<int> labels, int classes) : m_labels(std::move(labels)), m_classes(classes) {}

    int count() const { return int(m_labels.size()); }
    /// The dataset's own number for the class at `place`.
    int label(int place) const { return m_labels[place]; }
    /// The labels of the rows that this was made from, renumbered.
    std::vector<int> placesOf(const Rows& rows) const;
    /// From a column for each present class to one for each of the dataset's, with 0 for the absent.
    Matrix widened(MatrixView scores) const;

private:
    std::vector<int> m_labels;
    int m_classes;
};

} // namespace cawpe
