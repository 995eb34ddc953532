#include "core/learners/trees/ranked_rows.h"

#include "core/support/error.h"
#include "core/data/splitter.h"

#include <boost/sort/pdqsort/pdqsort.hpp>

namespace cawpe {
namespace {

struct Cell {
    double value;
    int row;
};

template <typename ValueOf>
RankedColumn rankColumn(int rows, ValueOf valueOf, std::vector<Cell>& known)
{
    known.clear();
    for (int row = 0; row < rows; ++row) {
        if (const double value = valueOf(row); !std::isnan(value))
            known.push_back({value, row});
    }
    boost::sort::pdqsort_branchless(known.begin(), known.end(),
                                    [](const Cell& a, const Cell& b) { return a.value < b.value; });
    RankedColumn column{.ranks = std::vector(rows, -1)};
    // The distinct values gather at the front of `known`.
    int last = 0;
    for (const Cell cell : known) {
        last += cell.value != known[last].value;
        known[last].value = cell.value;
        column.ranks[cell.row] = last;
    }
    column.values.resize(known.empty() ? 0 : last + 1);
    std::transform(known.begin(), known.begin() + column.missingRank(), column.values.begin(),
                   [](const Cell& cell) { return cell.value; });
    column.hasMissing = int(known.size()) < rows;
    if (column.hasMissing)
        std::ranges::replace(column.ranks, -1, column.missingRank());
    return column;
}

} // namespace

RankedRows::RankedRows(const Rows& rows, const std::stop_token& stop)
    : labels(rows.labels()), classCount(rows.classCount()), facts(factsOf(rows))
{
    std::vector<Cell> buffer;
    for (int feature = 0; feature < rows.featureCount(); ++feature) {
        throwIfStopped(stop);
        const Column& column = rows.column(feature);
        const auto valueOf = [&](int row) { return column[rows.indices()[row]]; };
        columns.push_back(rankColumn(rows.size(), valueOf, buffer));
        columns.back().isCategorical = column.isCategorical();
    }
}

RankedRows::RankedRows(MatrixView cells, std::vector<int> labels, int classes, const std::stop_token& stop)
    : labels(std::move(labels)), classCount(classes)
{
    std::vector<Cell> buffer;
    for (int feature = 0; feature < cells.rows(); ++feature) {
        throwIfStopped(stop);
        const auto valueOf = [&](int row) { return cells(feature, row); };
        columns.push_back(rankColumn(cells.cols(), valueOf, buffer));
    }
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
