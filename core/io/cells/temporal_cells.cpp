#include "core/io/cells/temporal_cells.h"

#include "core/data/column.h"
#include "core/data/spellings.h"
#include "core/io/cells/dates.h"
#include "core/io/cells/times.h"

#include <set>

namespace cawpe {
namespace {

constexpr std::size_t MostStrays = 5;
constexpr double MostStrayShare = 0.1;
/// A few values such as 1:10 and 1:20 are more likely ratios than times.
constexpr int FewestPairs = 6;

/// The spellings that `read` understands, by their codes. None if too many others are no gaps.
template <typename Reading>
std::vector<std::pair<int, Reading>> readingsOf(const RawColumn& raw, std::optional<Reading> (*read)(const QString&),
                                                TemporalCells& cells)
{
    std::vector<std::pair<int, Reading>> readings;
    for (int code = 0; code < raw.spellingCount(); ++code) {
        const QString text = cleanText(raw.spelling(code));
        if (const std::optional<Reading> reading = read(text))
            readings.emplace_back(code, *reading);
        else if (gapOf(text) == Gap::No)
            cells.strays.push_back(code);
        if (cells.strays.size() > MostStrays)
            return {};
    }
    if (raw.holdsNumbers() || readings.size() <= cells.strays.size() ||
        (!cells.strays.empty() && raw.rowsWith(cells.strays) > MostStrayShare * raw.size()))
        return {};
    cells.values.assign(raw.spellingCount(), Missing);
    return readings;
}

/// What some dates show of the order of their fields.
struct OrderEvidence {
    bool dayFirstFits = true;
    bool monthFirstFits = true;
    std::set<int> firstFields;
    std::set<int> secondFields;

    void add(const DateReadings& date)
    {
        dayFirstFits &= !std::isnan(date.dayFirst);
        monthFirstFits &= !std::isnan(date.monthFirst);
        firstFields.insert(date.firstField);
        secondFields.insert(date.secondField);
    }
};

void settleOrder(DateCells& cells, const OrderEvidence& evidence, std::optional<bool> chosen)
{
    using enum DateCells::Order;
    const bool isFirstConstant = evidence.firstFields.size() == 1;
    if (!evidence.dayFirstFits || !evidence.monthFirstFits)
        std::tie(cells.order, cells.dayFirst) = std::pair(Shown, evidence.dayFirstFits);
    else if (chosen)
        std::tie(cells.order, cells.dayFirst) = std::pair(Chosen, *chosen);
    else if (isFirstConstant != (evidence.secondFields.size() == 1) &&
             evidence.firstFields.size() + evidence.secondFields.size() > 3)
        std::tie(cells.order, cells.dayFirst) = std::pair(ConstantDay, isFirstConstant);
    else
        cells.order = Assumed;
}

/// True for dates such as 21-11-05 whose first field varies less than their last, as a year would.
bool mayStartWithYear(const std::vector<std::pair<int, DateReadings>>& dates)
{
    std::set<int> first;
    std::set<int> last;
    for (const auto& [code, date] : dates) {
        if (date.mark != '-' || date.shortYear < 1 || date.shortYear > 31)
            return false;
        first.insert(date.firstField);
        last.insert(date.shortYear);
    }
    return first.size() < last.size();
}

} // namespace

std::optional<DateCells> datesIn(const RawColumn& raw, std::optional<bool> dayFirst)
{
    DateCells cells;
    const auto dates = readingsOf<DateReadings>(raw, readDate, cells);
    if (dates.empty() || (!dayFirst && mayStartWithYear(dates)))
        return std::nullopt;
    OrderEvidence all;
    std::map<QChar, OrderEvidence> byMark;
    for (const auto& [code, date] : dates) {
        if (date.orderMatters) {
            all.add(date);
            byMark[date.mark].add(date);
        }
    }
    if (!byMark.empty())
        settleOrder(cells, all, dayFirst);
    // Two spellings in one column may each have an order of their own.
    const bool sharesOrder = all.dayFirstFits || all.monthFirstFits;
    for (const auto& [code, date] : dates) {
        const bool isDayFirst = sharesOrder ? cells.dayFirst : byMark[date.mark].dayFirstFits;
        cells.values[code] = isDayFirst ? date.dayFirst : date.monthFirst;
        if (std::isnan(cells.values[code]))
            return std::nullopt;
    }
    if (!sharesOrder)
        cells.order = DateCells::Order::Irrelevant;
    return cells;
}

std::optional<TimeCells> timesIn(const RawColumn& raw, std::optional<Notation> known)
{
    using enum TimeReading::Form;
    TimeCells cells;
    const auto times = readingsOf<TimeReading>(raw, readTime, cells);
    int pairs = 0;
    bool hasPlain = false;
    bool passesADay = false;
    for (const auto& [code, time] : times) {
        pairs += time.form == Pair;
        hasPlain |= time.form == Plain;
        passesADay |= time.form == Pair && time.seconds > SecondsInDay;
    }
    if (!hasPlain && pairs < (known ? 1 : FewestPairs))
        return std::nullopt;
    cells.startsWithMinutes = known ? known->startsWithMinutes : passesADay;
    for (const auto& [code, time] : times)
        cells.values[code] = time.form == Pair && cells.startsWithMinutes ? time.seconds / 60 : time.seconds;
    return cells;
}

} // namespace cawpe
