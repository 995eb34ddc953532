#include "core/learners/trees/ranked_rows.h"

#include "core/data/splitter.h"

namespace cawpe {

RankedRows::RankedRows(const Rows& rows, const std::stop_token& stop)
    : labels(rows.labels()), classCount(rows.classCount()), facts(factsOf(rows))
{
    Ranker ranker(stop);
    for (int feature = 0; feature < rows.featureCount(); ++feature)
        columns.push_back(ranker.rank(rows.column(feature), rows.indices()));
}

RankedRows::RankedRows(MatrixView cells, std::vector<int> labels, int classes, const std::stop_token& stop)
    : labels(std::move(labels)), classCount(classes)
{
    Ranker ranker(stop);
    for (int feature = 0; feature < cells.rows(); ++feature)
        columns.push_back(ranker.rank(cells.row(feature)));
}

std::vector<WeightedRow> RankedRows::cases(std::span<const double> weights) const
{
    std::vector<WeightedRow> all(rowCount());
    int count = 0;
    for (int row = 0; row < rowCount(); ++row) {
        all[count] = {row, labels[row], weights.empty() ? 1 : weights[row]};
        count += all[count].weight > 0;
    }
    all.resize(count);
    return all;
}

double thresholdBetween(double low, double high)
{
    const double middle = std::midpoint(low, high);
    return middle < high ? middle : low;
}

} // namespace cawpe
