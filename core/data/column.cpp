#include "core/data/column.h"

#include "core/support/matrix.h"
#include "core/support/text.h"

#include <QDateTime>
#include <QTimeZone>

namespace cawpe {
namespace {

QString dateText(double days)
{
    const QDateTime moment = QDateTime::fromSecsSinceEpoch(std::llround(days * SecondsInDay), QTimeZone::utc());
    return moment.toString(days == std::floor(days) ? u"yyyy-MM-dd" : u"yyyy-MM-dd HH:mm:ss");
}

QString timeText(double seconds)
{
    constexpr double LongestTime = 1e12;
    const qint64 thousandths = std::llround(1000 * std::min(std::abs(seconds), LongestTime));
    const QTime time = QTime::fromMSecsSinceStartOfDay(int(thousandths % 3'600'000));
    return fill("%1%2:%3", seconds < 0 ? "-" : "", thousandths / 3'600'000,
                time.toString(time.msec() == 0 ? u"mm:ss" : u"mm:ss.zzz"));
}

/// Puts the values that codes stand for in order, with the missing ones last.
void sortValues(CellStore& cells)
{
    const auto isBefore = [](double a, double b) { return a < b || (std::isnan(b) && !std::isnan(a)); };
    if (cells.codes.empty() || std::ranges::is_sorted(cells.values, isBefore))
        return;
    std::vector<int> order = indices(int(cells.values.size()));
    std::ranges::stable_sort(order, isBefore, [&](int code) { return cells.values[code]; });
    std::vector<std::uint16_t> newCodes(order.size());
    for (std::size_t place = 0; place < order.size(); ++place)
        newCodes[order[place]] = std::uint16_t(place);
    for (std::uint16_t& code : cells.codes)
        code = newCodes[code];
    cells.values = picked(cells.values, order);
}

} // namespace

ColumnPtr Column::make(QString name, Type type, CellStore cells)
{
    sortValues(cells);
    return std::make_shared<const Column>(std::move(name), std::move(type), std::move(cells));
}

ColumnPtr Column::numeric(QString name, std::vector<double> values)
{
    return make(std::move(name), {}, {std::move(values)});
}

ColumnPtr Column::categorical(QString name, QStringList categories, std::vector<double> codes)
{
    return make(std::move(name), {ColumnKind::Categorical, std::move(categories)}, {std::move(codes)});
}

QString Column::textOf(double cell) const
{
    if (std::isnan(cell))
        return {};
    if (isCategorical())
        return categories()[int(cell)];
    return m_type.isDate ? dateText(cell) : m_type.isTime ? timeText(cell) : exactNumber(cell);
}

ColumnPtr Column::withValues(std::vector<double> values) const
{
    return make(m_name, m_type, {std::move(values)});
}

ColumnPtr Column::withRows(const std::vector<int>& rows) const
{
    if (m_cells.codes.empty() || rows.empty())
        return withValues(picked(m_cells.values, rows));
    return make(m_name, m_type, {m_cells.values, picked(m_cells.codes, rows)});
}

} // namespace cawpe
