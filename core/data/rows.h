#pragma once

#include "core/data/dataset.h"

#include <span>

namespace cawpe {

/// Some rows of a dataset that outlives this. Rows may repeat, as in a bootstrap.
/// Every `i` below is a position in this selection.
class Rows {
public:
    explicit Rows(const Dataset& data);
    Rows(const Dataset& data, std::vector<int> indices) : m_data(&data), m_indices(std::move(indices)) {}

    const Dataset& data() const { return *m_data; }
    const std::vector<int>& indices() const { return m_indices; }
    int size() const { return int(m_indices.size()); }
    int featureCount() const { return m_data->featureCount(); }
    int classCount() const { return m_data->classCount(); }
    const Column& column(int feature) const { return *m_data->features[feature]; }
    double value(int i, int feature) const { return column(feature)[m_indices[i]]; }
    int label(int i) const { return m_data->labels[m_indices[i]]; }
    std::vector<int> labels() const;
    std::vector<int> classCounts() const;
    Rows subset(std::span<const int> positions) const;

private:
    const Dataset* m_data;
    std::vector<int> m_indices;
};

} // namespace cawpe
