#include "core/data/column.h"

#include "core/support/text.h"

namespace cawpe {

ColumnPtr Column::numeric(QString name, std::vector<double> values)
{
    auto column = std::make_shared<Column>();
    column->m_name = std::move(name);
    column->m_values = std::move(values);
    return column;
}

ColumnPtr Column::categorical(QString name, QStringList categories, std::vector<double> codes)
{
    auto column = std::make_shared<Column>();
    column->m_name = std::move(name);
    column->m_kind = ColumnKind::Categorical;
    column->m_categories = std::move(categories);
    column->m_values = std::move(codes);
    return column;
}

QString Column::text(int row) const
{
    if (isMissing(row))
        return {};
    return isCategorical() ? m_categories[int((*this)[row])] : exactNumber((*this)[row]);
}

ColumnPtr Column::withValues(std::vector<double> values) const
{
    return isCategorical() ? categorical(m_name, m_categories, std::move(values)) : numeric(m_name, std::move(values));
}

} // namespace cawpe
