#pragma once

#include <span>
#include <vector>

namespace cawpe {

class ModelReader;
class ModelWriter;

/// The class shares of a tree's leaves. Leaf number k, below the number of classes, is purely of class k.
/// Only the classes that occur in a leaf take room.
class LeafShares {
public:
    explicit LeafShares(int classes) : m_classes(classes) {}
    static LeafShares read(ModelReader& in, int classes);
    void write(ModelWriter& out) const;

    /// One more than the highest leaf number.
    int count() const { return m_classes + int(m_starts.size()) - 1; }
    /// Returns the leaf's number. At least one class has weight.
    int add(std::span<const double> classWeights);
    void addTo(std::span<float> sums, int leaf, float part = 1) const
    {
        if (leaf < m_classes) {
            sums[leaf] += part;
            return;
        }
        for (int i = m_starts[leaf - m_classes]; i < m_starts[leaf - m_classes + 1]; ++i)
            sums[m_labels[i]] += part * m_shares[i];
    }

private:
    int m_classes;
    /// Where each mixed leaf's entries start in the two lists below.
    std::vector<int> m_starts{0};
    std::vector<int> m_labels;
    std::vector<float> m_shares;
};

} // namespace cawpe
