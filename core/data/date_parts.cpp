#include "core/data/date_parts.h"

#include "core/data/conversion.h"

#include <QDate>

namespace cawpe {

ColumnPtr partOfDates(const Column& dates, DatePart part)
{
    static constexpr double MostDays = 1e9;
    const auto dayOf = [](double days) {
        return QDate(1970, 1, 1).addDays(qint64(std::floor(std::clamp(days, -MostDays, MostDays))));
    };
    const auto feature = [&](const char* name, Column::Type type, const std::function<double(double)>& valueOf) {
        type.datePart = part;
        type.dateColumn = dates.name();
        return Column::make(dates.name() + " (" + name + ')', std::move(type), recoded(dates, {}, valueOf)->cells());
    };
    if (part == DatePart::Weekday)
        return feature("weekday", {ColumnKind::Categorical, QString("Mon Tue Wed Thu Fri Sat Sun").split(' ')},
                       [&](double days) { return dayOf(days).dayOfWeek() - 1; });
    if (part == DatePart::Month)
        return feature("month",
                       {ColumnKind::Categorical, QString("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split(' ')},
                       [&](double days) { return dayOf(days).month() - 1; });
    return feature("time of day", {.isTime = true},
                   [](double days) { return std::round((days - std::floor(days)) * SecondsInDay); });
}

} // namespace cawpe
