#include "core/data/prepare.h"

namespace cawpe {

Prepared prepare(const Table& table, const Roles&, const Table*)
{
    const Column& target = *table.columns.back();
    Dataset data{table.name, {table.columns.begin(), table.columns.end() - 1}, target.name(), target.categories()};
    for (int row = 0; row < table.rowCount(); ++row)
        data.labels.push_back(int(target[row]));
    data.lines = table.lines;
    return {std::make_shared<const Dataset>(std::move(data)), {}, target.name(), {target.name()}, table.notices};
}

} // namespace cawpe
