#include "core/data/guesses/give_aways.h"

#include "core/data/conversion.h"
#include "core/data/sampling.h"
#include "core/support/matrix.h"
#include "core/support/text.h"

#include <map>
#include <utility>

namespace cawpe {
namespace {

constexpr int FewestRowsToGiveAway = 30;
/// In a smaller table, a good measurement often parts the classes by chance.
constexpr int FewestRowsForMeasurements = 100;
constexpr std::size_t MostRowsAClass = 500;
constexpr int MostClassesForRanges = 30;
/// A feature gives the class away if a rule on it alone makes at most this share of the errors of the commonest class.
constexpr double MostErrorsOfValues = 0.08;
constexpr double MostErrorsOfRanges = 0.04;

/// Cells that are not missing, with their rows' labels.
using Cells = std::vector<std::pair<double, int>>;

/// The errors of answering with the commonest class of each value. A class's lone row is no evidence, and counts as
/// one.
int errorsOfValues(Cells cells)
{
    std::ranges::sort(cells);
    int right = 0;
    int commonest = 0;
    int run = 0;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        run = i > 0 && cells[i] == cells[i - 1] ? run + 1 : 1;
        commonest = std::max(commonest, run > 1 ? run : 0);
        if (i + 1 == cells.size() || cells[i + 1].first != cells[i].first)
            right += std::exchange(commonest, 0);
    }
    return int(cells.size()) - right;
}

/// The fewest errors of giving each class one range of values, in the order of the classes' mean ranks.
int errorsOfRanges(Cells cells, int classes)
{
    std::ranges::sort(cells);
    std::vector<double> rankSums(classes);
    std::vector<double> counts(classes);
    for (std::size_t i = 0; i < cells.size(); ++i) {
        rankSums[cells[i].second] += double(i);
        ++counts[cells[i].second];
    }
    std::vector<int> order = indices(classes);
    std::ranges::stable_sort(order, {}, [&](int label) { return rankSums[label] / std::max(1.0, counts[label]); });
    // The most rows that are right so far, if the current value is in each class's range.
    std::vector<int> right(classes);
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const bool isNewValue = i == 0 || cells[i].first != cells[i - 1].first;
        for (int place = 1; place < classes && isNewValue; ++place)
            right[place] = std::max(right[place], right[place - 1]);
        ++right[std::ranges::find(order, cells[i].second) - order.begin()];
    }
    return int(cells.size()) - std::ranges::max(right);
}

enum class GiveAway { No, ByValue, ByBlank };

GiveAway judge(const Column& column, const Dataset& data, const std::vector<int>& rows, int baseErrors)
{
    Cells filled;
    Cells blank;
    for (const int row : rows)
        (column.isMissing(row) ? blank : filled)
            .emplace_back(column.isMissing(row) ? 0 : column[row], data.labels[row]);
    const int blankErrors = errorsOfValues(blank);
    if (blankErrors > MostErrorsOfValues * baseErrors)
        return GiveAway::No;
    Cells merged = filled;
    for (auto& cell : merged)
        cell.first = 0;
    if (blankErrors + errorsOfValues(merged) <= MostErrorsOfValues * baseErrors)
        return GiveAway::ByBlank;
    if (column.isCategorical() || tally(column, data.classCount()))
        return blankErrors + errorsOfValues(filled) <= MostErrorsOfValues * baseErrors ? GiveAway::ByValue
                                                                                       : GiveAway::No;
    const bool partsClasses =
        data.rowCount() >= FewestRowsForMeasurements && data.classCount() <= MostClassesForRanges &&
        blankErrors + errorsOfRanges(filled, data.classCount()) <= MostErrorsOfRanges * baseErrors;
    return partsClasses ? GiveAway::ByValue : GiveAway::No;
}

} // namespace

std::vector<Notice> findGiveAways(const Dataset& data)
{
    if (data.isSeries || data.rowCount() < FewestRowsToGiveAway)
        return {};
    std::vector<int> rows;
    std::size_t commonest = 0;
    for (std::vector<int>& ofClass : shuffledByClass(data.labels, {})) {
        ofClass.resize(std::min(ofClass.size(), MostRowsAClass));
        rows.insert(rows.end(), ofClass.begin(), ofClass.end());
        commonest = std::max(commonest, ofClass.size());
    }
    const int baseErrors = int(rows.size() - commonest);
    std::map<GiveAway, QStringList> names;
    for (const ColumnPtr& column : data.features)
        names[baseErrors > 1 ? judge(*column, data, rows, baseErrors) : GiveAway::No] << column->name();

    std::vector<Notice> notices;
    const auto note = [&](const QStringList& columns, const QString& one, const QString& many) {
        if (!columns.isEmpty())
            notices.push_back({.level = Notice::Level::Warning,
                               .text = fill(columns.size() == 1 ? one : many, listed(columns, 3)),
                               .fix = Notice::Fix::Ignore,
                               .columns = columns});
    };
    note(names[GiveAway::ByValue],
         tr("%1 alone all but gives the class away. If it would not be known in time, the scores are too good."),
         tr("Each of %1 all but gives the class away. If they would not be known in time, the scores are too good."));
    note(
        names[GiveAway::ByBlank],
        tr("Whether %1 is blank all but gives the class away. If it is filled in later, the scores are too good."),
        tr("Whether %1 are blank all but gives the class away. If they are filled in later, the scores are too good."));
    return notices;
}

} // namespace cawpe
