#include "core/data/guesses/cells.h"

#include "core/data/conversion.h"
#include "core/data/date_parts.h"
#include "core/data/missing_codes.h"
#include "core/support/text.h"

#include <QLocale>
#include <QRegularExpression>

#include <array>

namespace cawpe {
namespace {

constexpr int FewestRowsToJudgeCells = 12;
constexpr double ShortestMonth = 28;
/// A high code lies this many times the range of the real values above them. A value capped at 99999 lies nearer.
constexpr double LeastRangesAbove = 3;
/// Surveys count down from a code for other kinds of no answer, as in 99, 98 and 97.
constexpr double CodesInRun = 3;

/// The least that a part of a date needs to be more than noise, or than the date itself already tells.
struct PartRule {
    DatePart part;
    int rows;
    double days;
    const char* name;
};

constexpr std::array PartRules{PartRule{.part = DatePart::Weekday, .rows = 100, .days = 10, .name = "weekday"},
                               PartRule{.part = DatePart::Month, .rows = 180, .days = 450, .name = "month"},
                               PartRule{.part = DatePart::TimeOfDay, .rows = 50, .days = 2, .name = "time of day"}};

/// True for 99, 999, 999.9, -9, -9999 and the like.
bool isAllNines(double value)
{
    static const QRegularExpression nines(R"(^(-9+|99+)(\.9+)?$)");
    return std::abs(value) >= 9 && std::fmod(std::floor(std::abs(value)), 10) == 9 &&
           QString::number(value, 'g', 12).contains(nines);
}

/// The codes at the ends of the column's range.
QStringList codesOf(const Column& column)
{
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    for (const double value : column.cells().values) {
        low = value < low ? value : low;
        high = value > high ? value : high;
    }
    const bool isLowCode = low < 0 && isAllNines(low);
    const bool isHighCode = high > 0 && isAllNines(high);
    if (!isLowCode && !isHighCode)
        return {};
    const std::vector<ValueCount> counts = *tally(column);
    const auto isInRun = [](double value, double code) {
        const double steps = std::abs(code - value);
        return steps < CodesInRun && steps == std::floor(steps);
    };
    std::vector<double> below;
    std::vector<double> real;
    std::vector<double> above;
    for (const auto& [value, count] : counts)
        (isLowCode && isInRun(value, low) ? below : isHighCode && isInRun(value, high) ? above : real).push_back(value);
    if (real.size() < 2)
        return {};
    const double range = real.back() - real.front();
    if (!below.empty() && real.front() < 0 && real.front() - below.back() <= range)
        below.clear();
    if (!above.empty() && above.front() - real.back() <= LeastRangesAbove * range)
        above.clear();
    below.insert(below.end(), above.begin(), above.end());
    QStringList codes;
    std::ranges::transform(below, std::back_inserter(codes),
                           [](double code) { return QString::number(code, 'g', QLocale::FloatingPointShortest); });
    return codes;
}

} // namespace

CellGuesses::CellGuesses(const Table& table, bool isSeries)
    : m_table(table), m_isOn(table.takesGuesses && !isSeries && table.rowCount() >= FewestRowsToJudgeCells &&
                             table.layout.format != FileLayout::Format::Libsvm)
{
}

bool CellGuesses::keepsNa(int column)
{
    static const QRegularExpression code("^[A-Z]{2,5}$");
    static const QRegularExpression region("^(?!NO|OK)([A-Z]{2}|EMEA|APAC|APJ|LATAM)$");
    const QStringList& categories = m_table.columns[column]->categories();
    const auto isCode = [](const QString& text) { return text.contains(code); };
    const bool keeps = isOpen(column) && !m_table.gapWords.contains("NA") && categories.contains("NA") &&
                       2 * std::ranges::count_if(categories, isCode) > categories.size() + 1 &&
                       categories.filter(region).size() > 1;
    if (keeps)
        m_withNa << m_table.columns[column]->name();
    return keeps;
}

ColumnPtr CellGuesses::withBlanksCounted(int column, const ColumnPtr& cells)
{
    static const QStringList ticks = QString("x * ✓ ✔ ☑ y yes true checked selected on").split(' ');
    const auto isTick = [](const QString& text) { return ticks.contains(text, Qt::CaseInsensitive); };
    if (!isOpen(column) || cells->categories().isEmpty() || !std::ranges::all_of(cells->categories(), isTick) ||
        missingCount(*cells) == 0)
        return cells;
    m_withTicks << cells->name();
    return withBlankCategory(*cells);
}

ColumnPtr CellGuesses::withoutCodes(int column, const ColumnPtr& cells)
{
    const bool isNumber = !cells->isCategorical() && !cells->type().isDate && !cells->type().isTime;
    const QStringList codes = isOpen(column) && isNumber ? codesOf(*cells) : QStringList();
    if (!codes.isEmpty()) {
        m_withCodes << cells->name();
        m_codes += codes;
        m_codes.removeDuplicates();
    }
    return withCodesMissing(cells, codes);
}

void CellGuesses::report(std::vector<Notice>& notices) const
{
    using enum Notice::Level;
    const auto note = [&](Notice notice) {
        if (!notice.columns.isEmpty())
            notices.push_back(std::move(notice));
    };
    note({.level = Warning,
          .text = fill(m_codes.size() == 1 ? tr("%1 lies far from the other values in %2, and counts as missing.")
                                           : tr("%1 lie far from the other values in %2, and count as missing."),
                       listed(m_codes), listed(m_withCodes)),
          .fix = Notice::Fix::SetMissing,
          .columns = m_withCodes});
    note({.level = Info,
          .text = fill(tr("In %1, NA is a category like the other codes, not a missing value."), listed(m_withNa)),
          .fix = Notice::Fix::SetMissing,
          .columns = m_withNa,
          .codes = {"NA"}});
    note({.level = Info,
          .text = fill(tr("In %1, an empty cell means not ticked, and is a category."), listed(m_withTicks)),
          .fix = Notice::Fix::SetMissing,
          .columns = m_withTicks,
          .codes = {BlankCategory.toString()}});
}

std::vector<ColumnPtr> guessDateParts(const Column& dates, std::vector<Notice>& notices)
{
    const NumberRange range = rangeOf(dates);
    const int rows = dates.size() - missingCount(dates);
    // Monthly dates fall on every weekday, but only by the calendar's accident.
    const bool isMonthly = rows > 0 && tally(dates, int(std::min((range.high - range.low) / ShortestMonth, 1e6)) + 2);
    std::vector<ColumnPtr> parts;
    QStringList names;
    for (const PartRule& rule : PartRules) {
        if (rows < rule.rows || range.high - range.low < rule.days || (isMonthly && rule.part == DatePart::Weekday))
            continue;
        if (ColumnPtr part = partOfDates(dates, rule.part); !tally(*part, 1)) {
            parts.push_back(std::move(part));
            names << tr(rule.name);
        }
    }
    if (!parts.empty())
        notices.push_back({.level = Notice::Level::Info,
                           .text = fill(tr("The members also see the %1 of %2."), listed(names), dates.name()),
                           .fix = Notice::Fix::AsNumeric,
                           .columns = {dates.name()}});
    return parts;
}

} // namespace cawpe
