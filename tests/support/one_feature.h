#pragma once

// Tables of one feature, small enough to work a tree out by hand.

#include "core/learners/learner.h"

namespace cawpe::test {

inline Dataset oneColumn(ColumnPtr column, std::vector<int> labels)
{
    return {.features = {std::move(column)}, .classes = {"a", "b", "c"}, .labels = std::move(labels)};
}

inline Dataset numbers(std::vector<double> values, std::vector<int> labels)
{
    return oneColumn(Column::numeric("x", std::move(values)), std::move(labels));
}

/// Each cell `times` over.
template <typename T>
std::vector<T> repeated(const std::vector<T>& cells, int times)
{
    std::vector<T> all;
    for (int i = 0; i < times; ++i)
        all.insert(all.end(), cells.begin(), cells.end());
    return all;
}

inline Matrix predict(const ModelPtr& model, const Dataset& data)
{
    return model->predict(Rows(data), {});
}

} // namespace cawpe::test
