#include "core/data/dataset.h"

#include <QCryptographicHash>

namespace cawpe {
namespace {

template <typename T>
void addValues(QCryptographicHash& hash, const std::vector<T>& values)
{
    hash.addData(QByteArrayView(reinterpret_cast<const char*>(values.data()), qsizetype(values.size() * sizeof(T))));
}

} // namespace

QByteArray fingerprint(const Dataset& data)
{
    QCryptographicHash hash(QCryptographicHash::Blake2b_160);
    addValues(hash, std::vector{data.rowCount(), data.featureCount(), data.classCount(), data.givenTrainRows});
    addValues(hash, data.labels);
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
