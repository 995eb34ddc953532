#include "core/data/dataset.h"

#include <QCryptographicHash>

#include "core/support/matrix.h"

namespace cawpe {
namespace {

template <typename T>
void addValues(QCryptographicHash& hash, const std::vector<T>& values)
{
    hash.addData(QByteArrayView(reinterpret_cast<const char*>(values.data()), qsizetype(values.size() * sizeof(T))));
}

} // namespace

RowFacts RowFacts::withRows(const std::vector<int>& rows) const
{
    return {picked(groups, rows), picked(times, rows)};
}

Dataset Dataset::withRows(const std::vector<int>& rows) const
{
    Dataset chosen{.name = name,
                   .features = features,
                   .target = target,
                   .classes = classes,
                   .labels = picked(labels, rows),
                   .isSeries = isSeries,
                   .channels = channels,
                   .facts = facts.withRows(rows)};
    for (const int row : rows)
        chosen.lines.push_back(line(row));
    // Taking every row in order is usual, and the columns are then shared.
    if (std::ssize(rows) != rowCount() || std::ranges::adjacent_find(rows, std::greater_equal()) != rows.end()) {
        for (ColumnPtr& feature : chosen.features)
            feature = feature->withRows(rows);
    }
    return chosen;
}

Dataset Dataset::withFeatures(std::vector<ColumnPtr> columns) const
{
    Dataset described = *this;
    described.features = std::move(columns);
    return described;
}

QByteArray fingerprint(const Dataset& data)
{
    QCryptographicHash hash(QCryptographicHash::Blake2b_160);
    addValues(hash, std::vector{data.rowCount(), data.featureCount(), data.classCount(), data.givenTrainRows});
    addValues(hash, data.labels);
    addValues(hash, data.facts.groups);
    addValues(hash, data.facts.times);
    std::vector<double> cells(data.rowCount() + 1);
    for (const ColumnPtr& column : data.features) {
        for (int row = 0; row < data.rowCount(); ++row)
            cells[row] = column->isMissing(row) ? Missing : (*column)[row];
        cells.back() = column->isCategorical() ? double(column->categories().size()) : -1;
        addValues(hash, cells);
    }
    return hash.result().toHex();
}

} // namespace cawpe
