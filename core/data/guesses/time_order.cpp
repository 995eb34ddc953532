#include "core/data/guesses/time_order.h"

#include "core/data/conversion.h"
#include "core/data/guesses/name_words.h"
#include "core/data/ranked_column.h"

#include <QRegularExpression>

#include <QDate>
#include <numeric>

namespace cawpe {
namespace {

constexpr int FewestMoments = 6;
/// Fewer moments will do if the rows never step the other way.
constexpr int FewestMomentsInStrictOrder = 3;
constexpr int FewestRowsInTimeOrder = 30;
/// The share of the steps from row to row that must go one way. A calendar may start again for each shop or class.
constexpr double LeastOrderOfCalendar = 0.85;
/// Hours, days and months that start again are a cycle, and no order in time.
constexpr double LeastOrderOfCount = 0.995;

/// Whole numbers such as 20241231.
bool spellsDates(const Column& column)
{
    constexpr int Earliest = 19000101;
    constexpr int Latest = 21001231;
    const auto isDate = [](double value) {
        return std::isnan(value) || (value >= Earliest && value <= Latest && value == std::floor(value) &&
                                     QDate::isValid(int(value) / 10000, int(value) / 100 % 100, int(value) % 100));
    };
    return !column.isCategorical() && std::ranges::all_of(column.cells().values, isDate);
}

/// 0 if the column is no time.
double orderNeeded(const Column& column)
{
    static const QStringList calendars{"date", "datetime", "timestamp", "year", "datum", "fecha", "jahr"};
    static const QStringList counts{"time",    "t",       "ts",     "dt",      "day",      "week",
                                    "month",   "quarter", "period", "hour",    "timestep", "epoch",
                                    "elapsed", "seconds", "minute", "created", "logged"};
    static const QStringList births{"birth", "born", "dob", "birthday", "birthdate"};
    const QStringList words = wordsOfName(column.name());
    const auto says = [&](const QStringList& known) {
        return std::ranges::any_of(words, [&](const QString& word) { return known.contains(word); });
    };
    if (says(births))
        return 0;
    if (column.type().isDate || says(calendars) || spellsDates(column))
        return LeastOrderOfCalendar;
    // "Time on site" and "hours per week" are measurements.
    const bool isMeasure = says({"per", "on", "in", "to", "since", "until"});
    return column.type().isTime || (says(counts) && !isMeasure) ? LeastOrderOfCount : 0;
}

/// Pads each run of digits, so that week 9 sorts before week 10.
QString sortKey(QString text)
{
    static const QRegularExpression digits("(\\d+)");
    static const QRegularExpression surplus("0*(\\d{12})");
    return text.replace(digits, "000000000000\\1").replace(surplus, "\\1");
}

} // namespace

bool isTimeLike(const Column& column)
{
    return column.type().isDate || orderNeeded(column) > 0;
}

bool canOrderRows(const Column& column)
{
    static const QRegularExpression yearFirst(R"(^(\D*(1[89]|2[01])\d\d(\D.*)?|\D*\d+)$)");
    return missingCount(column) < column.size() &&
           std::ranges::all_of(column.categories(), [](const QString& text) { return text.contains(yearFirst); });
}

std::vector<int> ranksInTime(const Column& column)
{
    const RankedColumn moments = Ranker().rank(column);
    std::vector<int> rankOfMoment(moments.values.size());
    std::iota(rankOfMoment.begin(), rankOfMoment.end(), 0);
    if (column.isCategorical()) {
        QStringList keys;
        for (const double moment : moments.values)
            keys << sortKey(column.textOf(moment));
        QStringList sorted = keys;
        sorted.sort();
        std::ranges::transform(keys, rankOfMoment.begin(), [&](const QString& key) {
            return int(std::ranges::lower_bound(sorted, key) - sorted.begin());
        });
    }
    std::vector<int> ranks;
    for (int row = 0; row < column.size(); ++row) {
        if (column.isMissing(row))
            continue;
        const int rank = rankOfMoment[moments.ranks[row]];
        ranks.resize(row, ranks.empty() ? rank : ranks.back());
        ranks.push_back(rank);
    }
    ranks.resize(column.size(), ranks.empty() ? 0 : ranks.back());
    return ranks;
}

ColumnPtr findTimeOrder(const std::vector<ColumnPtr>& columns)
{
    for (const ColumnPtr& column : columns) {
        const double needed = orderNeeded(*column);
        if (needed == 0 || column->size() < FewestRowsInTimeOrder || 2 * missingCount(*column) > column->size() ||
            !canOrderRows(*column))
            continue;
        const std::vector<int> ranks = ranksInTime(*column);
        int rises = 0;
        int falls = 0;
        for (std::size_t row = 1; row < ranks.size(); ++row) {
            rises += ranks[row] > ranks[row - 1];
            falls += ranks[row] < ranks[row - 1];
        }
        const int fewest = std::min(rises, falls) == 0 ? FewestMomentsInStrictOrder : FewestMoments;
        if (std::ranges::max(ranks) + 1 >= fewest && std::max(rises, falls) >= needed * (rises + falls))
            return column;
    }
    return nullptr;
}

} // namespace cawpe
