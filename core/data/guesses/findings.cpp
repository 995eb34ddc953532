#include "core/data/guesses/findings.h"

#include "core/data/conversion.h"
#include "core/data/rows.h"
#include "core/data/spellings.h"
#include "core/support/random.h"
#include "core/support/text.h"

#include <QHash>

#include <bit>

namespace cawpe {
namespace {

constexpr int FewestRowsToJudge = 8;
constexpr int RareClass = 10;

bool isNamedLikeId(const QString& name)
{
    const QString lower = name.toLower();
    const bool endsInId =
        lower.endsWith("id") && name.size() > 2 &&
        (!name[name.size() - 3].isLetter() || (name[name.size() - 3].isLower() && name[name.size() - 2] == 'I'));
    return lower == "id" || endsInId || lower.startsWith("id_") || lower.startsWith("id ");
}

bool isNamedLikeIndex(const QString& name)
{
    static const QStringList names{"index", "idx", "row", "rowid", "rownames", "rownumber", "#",
                                   "no",    "no.", "nr",  "key",   "uid",      "unnamed: 0"};
    return names.contains(name.toLower());
}

bool isWhole(const Column& column)
{
    return std::ranges::all_of(column.cells().values,
                               [](double value) { return std::isnan(value) || value == std::floor(value); });
}

Identity identityOfText(const Column& column)
{
    const int distinct = int(column.categories().size());
    if (distinct < std::min(column.size(), FewestRowsToJudge) || column.size() < 4)
        return Identity::None;
    std::vector<int> counts(distinct);
    for (int row = 0; row < column.size(); ++row) {
        if (!column.isMissing(row))
            ++counts[std::size_t(column[row])];
    }
    const auto loneRows = std::ranges::count(counts, 1);
    const auto used = distinct - std::ranges::count(counts, 0);
    const bool isNamedKey = isNamedLikeId(column.name()) && used > 20 && 20 * used > column.size();
    return 2 * loneRows > column.size() || isNamedKey ? Identity::Identifier : Identity::None;
}

Identity identityOfNumbers(const Column& column, bool isUnnamed, bool isFirst)
{
    const int rows = column.size();
    const bool isNamedKey = isNamedLikeId(column.name());
    const bool isCalledIndex = isNamedKey || isNamedLikeIndex(column.name()) || isUnnamed;
    const bool isShortOfValues = !column.cells().codes.empty() && 20 * std::ssize(column.cells().values) <= rows;
    if (column.type().isDate || rows < (isCalledIndex ? 3 : FewestRowsToJudge) || isShortOfValues || !isWhole(column))
        return Identity::None;
    int stepsOfOne = 0;
    int rises = 0;
    double low = column[0];
    double high = column[0];
    for (int row = 1; row < rows; ++row) {
        stepsOfOne += std::abs(column[row] - column[row - 1]) == 1;
        rises += column[row] > column[row - 1];
        low = std::min(low, column[row]);
        high = std::max(high, column[row]);
    }
    const bool spansTheRows = high - low + 1 >= rows && high - low < 1.05 * rows;
    const bool takesStepsOfOne = 10 * qint64(stepsOfOne) >= 9 * qint64(rows - 1);
    if (!spansTheRows && !takesStepsOfOne && !isCalledIndex && !isFirst)
        return Identity::None;
    const int distinct = rises == rows - 1 ? rows : int(tally(column)->size());
    const bool counts =
        (takesStepsOfOne && distinct >= std::min(rows, std::max(30, rows / 4))) || (spansTheRows && distinct == rows);
    if (counts && (low == 0 || low == 1 || isFirst || isCalledIndex))
        return Identity::RowNumber;
    if ((isCalledIndex && distinct == rows) || (isNamedKey && distinct > 20 && distinct > rows / 20))
        return Identity::Identifier;
    const bool isLongCode = distinct > 0.9 * rows && column[0] >= 1e6;
    return isFirst && (rises == rows - 1 || isLongCode) ? Identity::Suspect : Identity::None;
}

bool categoriesGiveClassAway(const Column& column, const Dataset& data)
{
    std::vector<int> classOf(column.categories().size(), -1);
    int used = 0;
    for (int row = 0; row < data.rowCount(); ++row) {
        if (column.isMissing(row))
            continue;
        int& known = classOf[std::size_t(column[row])];
        if (known >= 0 && known != data.labels[row])
            return false;
        used += known < 0;
        known = data.labels[row];
    }
    return used > 1 && 5 * used <= data.rowCount();
}

bool numbersGiveClassAway(const Column& column, const Dataset& data)
{
    std::vector<std::pair<double, double>> ranges(data.classCount(), {HUGE_VAL, -HUGE_VAL});
    const auto overlap = [](std::vector<std::pair<double, double>> sorted) {
        std::ranges::sort(sorted);
        const auto touches = [](const auto& a, const auto& b) { return b.first <= a.second; };
        return std::ranges::adjacent_find(sorted, touches) != sorted.end();
    };
    for (int row = 0; row < data.rowCount(); ++row) {
        auto& [low, high] = ranges[data.labels[row]];
        low = std::fmin(low, column[row]);
        high = std::fmax(high, column[row]);
        if (row >= 32 && std::has_single_bit(unsigned(row)) && overlap(ranges))
            return false;
    }
    // In a small table, a good measurement often parts the classes by chance.
    return !overlap(ranges) && (data.rowCount() >= 100 || tally(column, data.classCount()));
}

void findGiveAways(const Dataset& data, std::vector<Notice>& notices)
{
    if (data.isSeries || data.rowCount() < 30)
        return;
    QStringList names;
    for (const ColumnPtr& column : data.features) {
        const bool givesAway =
            column->isCategorical() ? categoriesGiveClassAway(*column, data) : numbersGiveClassAway(*column, data);
        if (givesAway && 10 * missingCount(*column) < data.rowCount())
            names << column->name();
    }
    if (!names.isEmpty())
        notices.push_back(
            {Notice::Level::Warning,
             fill(names.size() == 1
                      ? tr("%1 alone gives the class away. If it would not be known in time, the scores are too good.")
                      : tr("Each of %1 alone gives the class away. If they would not be known in time, the scores are "
                           "too good."),
                  listed(names)),
             Notice::Fix::Ignore, names});
}

void findRareClasses(const Dataset& data, std::vector<Notice>& notices)
{
    const std::vector<int> counts = Rows(data).classCounts();
    QStringList rare;
    for (int label = 0; label < data.classCount(); ++label) {
        if (counts[label] < RareClass)
            rare << fill(tr("%1 has only %2"), data.classes[label],
                         counted(counts[label], tr("%1 row"), tr("%1 rows")));
    }
    if (!rare.isEmpty())
        notices.push_back(
            {Notice::Level::Warning,
             fill(tr("Rare classes are absent from some folds and hard to learn: %1."), listed(rare, 4))});
}

QString lookAlikes(const QStringList& categories)
{
    if (categories.size() > 200)
        return {};
    QHash<QString, QString> seen;
    for (const QString& category : categories) {
        const QString key = lookAlikeKey(category);
        if (seen.contains(key))
            return fill(tr("\"%1\" and \"%2\""), seen[key], category);
        seen[key] = category;
    }
    return {};
}

void findLookAlikes(const Dataset& data, std::vector<Notice>& notices)
{
    QStringList found;
    QStringList names;
    const auto check = [&](const QString& name, const QStringList& categories) {
        if (const QString pair = lookAlikes(categories); !pair.isEmpty()) {
            found << fill(tr("%1 in %2"), pair, name);
            names << name;
        }
    };
    check(data.target, data.classes);
    for (const ColumnPtr& column : data.features)
        check(column->name(), column->categories());
    if (!found.isEmpty())
        notices.push_back({Notice::Level::Warning,
                           fill(tr("Values that look alike count as different: %1."), listed(found, 3)),
                           Notice::Fix::Merge, names});
}

} // namespace

Identity identityOf(const Column& column, const ColumnMarks& marks, bool isFirst)
{
    return column.isCategorical() ? identityOfText(column) : identityOfNumbers(column, marks.isUnnamed, isFirst);
}

std::vector<std::uint64_t> rowHashes(const Dataset& data)
{
    std::vector<std::uint64_t> hashes(data.labels.begin(), data.labels.end());
    for (const ColumnPtr& column : data.features) {
        for (int row = 0; row < data.rowCount(); ++row)
            hashes[row] = scramble(hashes[row] + 0x9e3779b97f4a7c15) ^ std::bit_cast<std::uint64_t>((*column)[row]);
    }
    return hashes;
}

std::vector<int> duplicateRows(const Dataset& data)
{
    const std::vector<std::uint64_t> hashes = rowHashes(data);
    std::vector<int> firstRows(std::bit_ceil(2 * hashes.size() + 1), -1);
    const std::size_t mask = firstRows.size() - 1;
    std::vector<int> repeats;
    for (int row = 0; row < data.rowCount(); ++row) {
        std::size_t slot = scramble(hashes[row]) & mask;
        while (firstRows[slot] >= 0 && hashes[firstRows[slot]] != hashes[row])
            slot = (slot + 1) & mask;
        if (firstRows[slot] >= 0)
            repeats.push_back(row);
        else
            firstRows[slot] = row;
    }
    return repeats;
}

std::vector<Notice> findingsOn(const Dataset& data)
{
    std::vector<Notice> notices;
    findGiveAways(data, notices);
    findRareClasses(data, notices);
    findLookAlikes(data, notices);
    return notices;
}

} // namespace cawpe
