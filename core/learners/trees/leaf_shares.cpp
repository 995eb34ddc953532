#include "core/learners/trees/leaf_shares.h"

#include "core/learners/storage/model_reader.h"
#include "core/learners/storage/model_writer.h"

namespace cawpe {

int LeafShares::add(std::span<const double> classWeights)
{
    const double total = std::accumulate(classWeights.begin(), classWeights.end(), 0.0);
    for (int label = 0; label < m_classes; ++label) {
        if (classWeights[label] > 0) {
            m_labels.push_back(label);
            m_shares.push_back(float(classWeights[label] / total));
        }
    }
    if (std::ssize(m_labels) == m_starts.back() + 1) {
        const int only = m_labels.back();
        m_labels.pop_back();
        m_shares.pop_back();
        return only;
    }
    m_starts.push_back(int(m_labels.size()));
    return count() - 1;
}

void LeafShares::write(ModelWriter& out) const
{
    out.integers(m_labels);
    out.floats(m_shares);
    out.integers(m_starts);
}

LeafShares LeafShares::read(ModelReader& in, int classes)
{
    LeafShares leaves(classes);
    leaves.m_labels = in.integers(0, classes - 1);
    const int entries = int(leaves.m_labels.size());
    leaves.m_shares = in.floats(entries);
    leaves.m_starts = in.integers(0, entries);
    ModelReader::require(!leaves.m_starts.empty() && std::ranges::is_sorted(leaves.m_starts));
    return leaves;
}

} // namespace cawpe
