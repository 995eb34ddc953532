#include "core/io/column_typing.h"

#include "core/data/spellings.h"
#include "core/io/dates.h"
#include "core/io/text_column.h"
#include "core/support/text.h"

#include <QHash>

#include <QMap>
#include <map>
#include <numeric>

namespace cawpe {
namespace {

using Reading = ColumnSpec::Reading;

/// A column with more distinct numbers than this is a measurement, whatever else it holds.
constexpr int ManyNumbers = 30;
constexpr int MostOddWords = 5;
/// A few values with one unit, such as 3G and 4G, are categories.
constexpr int MostCategoriesWithUnit = 10;

QStringList spellingsOfOneNumber(const RawColumn& raw, const std::vector<double>& values)
{
    if (raw.holdsNumbers() || raw.spellingCount() > 200)
        return {};
    std::map<double, std::vector<int>> codesOf;
    for (int code = 0; code < raw.spellingCount(); ++code) {
        if (!std::isnan(values[code]))
            codesOf[values[code]].push_back(code);
    }
    QStringList spellings;
    for (const auto& [value, codes] : codesOf) {
        if (codes.size() > 1 && spellings.isEmpty()) {
            for (const int code : codes)
                spellings << fromUtf8(raw.spelling(code));
        }
    }
    return spellings;
}

/// If the texts are many numbers in a few units, an example of each unit.
QString mixedUnits(const QStringList& texts)
{
    constexpr int MostUnits = 4;
    constexpr int MostRead = 200;
    if (texts.size() <= MostCategoriesWithUnit)
        return {};
    QMap<QString, QString> examples;
    int words = 0;
    for (qsizetype i = 0; i < texts.size() && words <= MostOddWords; i += texts.size() / MostRead + 1) {
        std::optional<Quantity> read = writtenNumber(texts[i], '.');
        if (!read)
            read = writtenNumber(texts[i], ',');
        if (read)
            examples[read->unit] = '"' + texts[i] + '"';
        words += !read;
    }
    const bool isMixed = words <= MostOddWords && examples.size() > 1 && examples.size() <= MostUnits;
    return isMixed ? examples.values().join(", ") : QString();
}

} // namespace

/// A column's spellings, read as numbers under one decimal mark.
struct ColumnTyper::Numbers {
    std::vector<double> values;
    int count = 0;
    /// The spellings that are neither numbers nor sure gaps.
    std::vector<int> odd;
    QStringList gapWords;
    QString unit;
};

ColumnTyper::Numbers ColumnTyper::readNumbers(const RawColumn& raw, char decimal) const
{
    Numbers numbers{std::vector<double>(raw.spellingCount(), Missing)};
    const bool stripsUnits = !raw.holdsNumbers() && raw.spellingCount() > MostCategoriesWithUnit;
    for (int code = 0; code < raw.spellingCount(); ++code) {
        auto value = numbers.unit.isEmpty() ? plainNumber(raw.spelling(code), decimal) : std::nullopt;
        const QString text = value ? QString() : cleanText(raw.spelling(code));
        if (const auto written = value ? std::nullopt : writtenNumber(text, decimal)) {
            if (numbers.count == 0 && stripsUnits)
                numbers.unit = written->unit;
            if (written->unit == numbers.unit)
                value = written->value;
        }
        if (value) {
            numbers.values[code] = *value;
            ++numbers.count;
        } else if (gapOf(text) < Gap::Usually) {
            numbers.odd.push_back(code);
        } else if (gapOf(text) == Gap::Usually) {
            numbers.gapWords << text;
        }
        if (numbers.count == 0 && numbers.odd.size() > ManyNumbers && !raw.holdsNumbers())
            break;
    }
    return numbers;
}

ColumnPtr ColumnTyper::asNumbers(ColumnSpec& spec, RawColumn& raw)
{
    const char decimal = m_table.layout.decimal ? m_table.layout.decimal : '.';
    Numbers numbers = readNumbers(raw, decimal);
    if (!numbers.odd.empty() && !m_options.decimal && !raw.holdsNumbers()) {
        Numbers other = readNumbers(raw, otherDecimal(decimal));
        if (other.count > numbers.count && other.odd.size() < numbers.odd.size() && other.odd.size() <= MostOddWords) {
            numbers = std::move(other);
            m_withOtherDecimal << spec.name;
        }
    }
    if (numbers.odd.empty())
        return acceptNumbers(spec, raw, std::move(numbers));

    const bool isDeclared = spec.reading == Reading::Numbers;
    if (!isDeclared && numbers.count <= ManyNumbers)
        return nullptr;
    const std::vector<int> counts = raw.counts();
    std::erase_if(numbers.odd, [&](int code) { return gapOf(cleanText(raw.spelling(code))) != Gap::No; });
    if (!numbers.odd.empty()) {
        const int first = numbers.odd.front();
        if (isDeclared)
            refuse(spec, raw, first, tr("a number"));
        const qint64 oddRows = std::accumulate(numbers.odd.begin(), numbers.odd.end(), 0,
                                               [&](int sum, int code) { return sum + counts[code]; });
        if (oddRows * (numbers.odd.size() <= MostOddWords ? 2 : 20) > raw.size())
            return nullptr;
        m_strays << fill(tr("%1 in %2, such as \"%3\" on line %4"), groupedNumber(oddRows), spec.name,
                         cleanText(raw.spelling(first)).left(40), lineOf(raw, first));
    }
    return acceptNumbers(spec, raw, std::move(numbers));
}

ColumnPtr ColumnTyper::acceptNumbers(ColumnSpec& spec, RawColumn& raw, Numbers numbers)
{
    if (std::ranges::any_of(numbers.values, [](double value) { return std::isinf(value); })) {
        const std::vector<int> counts = raw.counts();
        for (int code = 0; code < raw.spellingCount(); ++code) {
            if (std::isinf(numbers.values[code])) {
                m_infiniteCells += counts[code];
                numbers.values[code] = Missing;
            }
        }
        m_withInfinities << spec.name;
    }
    if (!numbers.unit.isEmpty())
        m_withUnits << fill("%1 (%2)", spec.name, numbers.unit);
    m_table.gapWords += numbers.gapWords;
    m_table.gapWords.removeDuplicates();
    spec.marks.sameNumber = spellingsOfOneNumber(raw, numbers.values);
    return Column::make(spec.name, {.unit = numbers.unit}, raw.take(std::move(numbers.values)));
}

ColumnPtr ColumnTyper::asDates(const ColumnSpec& spec, RawColumn& raw)
{
    std::vector<double> dayFirst;
    std::vector<double> monthFirst;
    bool dayFirstFits = true;
    bool monthFirstFits = true;
    bool orderMatters = false;
    for (int code = 0; code < raw.spellingCount(); ++code) {
        const QString text = cleanText(raw.spelling(code));
        const auto days = readDate(text);
        if (!days && gapOf(text) == Gap::No)
            return nullptr;
        dayFirst.push_back(days ? days->dayFirst : Missing);
        monthFirst.push_back(days ? days->monthFirst : Missing);
        dayFirstFits &= !days || !std::isnan(days->dayFirst);
        monthFirstFits &= !days || !std::isnan(days->monthFirst);
        orderMatters |= days && days->orderMatters;
    }
    if ((!dayFirstFits && !monthFirstFits) ||
        std::ranges::all_of(dayFirst, [&](double days) { return dayFirstFits && std::isnan(days); }))
        return nullptr;
    const bool isAmbiguous = orderMatters && dayFirstFits && monthFirstFits;
    m_table.layout.hasAmbiguousDates |= isAmbiguous;
    (isAmbiguous && !m_options.dayFirst ? m_ambiguousDates : m_dates) << spec.name;
    const bool usesDayFirst = isAmbiguous ? m_options.dayFirst.value_or(true) : dayFirstFits;
    if (orderMatters && (!isAmbiguous || m_options.dayFirst))
        m_table.layout.dayFirst = usesDayFirst;
    return Column::make(spec.name, {.isDate = true}, raw.take(usesDayFirst ? dayFirst : monthFirst));
}

ColumnPtr ColumnTyper::asDeclaredDates(const ColumnSpec& spec, RawColumn& raw)
{
    std::vector<double> values(raw.spellingCount(), Missing);
    for (int code = 0; code < raw.spellingCount(); ++code) {
        if (raw.spelling(code).empty())
            continue;
        const auto days = readDate(fromUtf8(raw.spelling(code)), spec.datePattern);
        if (!days)
            refuse(spec, raw, code, tr("a date in the declared format"));
        values[code] = *days;
    }
    m_dates << spec.name;
    return Column::make(spec.name, {.isDate = true}, raw.take(std::move(values)));
}

ColumnPtr ColumnTyper::asListed(const ColumnSpec& spec, RawColumn& raw) const
{
    QStringList categories = spec.categories;
    categories.removeAll(QString()); // An empty cell is a missing one.
    QHash<QString, int> indexOf;
    for (const QString& category : std::as_const(categories))
        indexOf.insert(category.normalized(QString::NormalizationForm_C), int(indexOf.size()));
    std::vector<double> values(raw.spellingCount(), Missing);
    for (int code = 0; code < raw.spellingCount(); ++code) {
        const auto found = indexOf.constFind(fromUtf8(raw.spelling(code)).normalized(QString::NormalizationForm_C));
        if (raw.spelling(code).empty())
            continue;
        if (found == indexOf.cend())
            refuse(spec, raw, code, tr("one of its declared values"));
        values[code] = *found;
    }
    return Column::make(spec.name, {ColumnKind::Categorical, categories}, raw.take(std::move(values)));
}

void ColumnTyper::refuse(const ColumnSpec& spec, const RawColumn& raw, int code, const QString& expected) const
{
    throw InputError(fill(tr("line %1 has \"%2\" where %3 needs %4."), lineOf(raw, code),
                          fromUtf8(raw.spelling(code)).left(40), spec.name, expected));
}

void ColumnTyper::add(ColumnSpec spec, RawColumn& raw)
{
    ColumnPtr column;
    if (spec.reading == Reading::Listed)
        column = asListed(spec, raw);
    else if (spec.reading == Reading::Dates)
        column = asDeclaredDates(spec, raw);
    else if (spec.reading != Reading::Text)
        column = asNumbers(spec, raw);
    if (!column && spec.reading == Reading::Infer)
        column = asDates(spec, raw);
    if (!column) {
        column = textColumn(spec, raw);
        if (const QString forms = spec.marks.isDeclared ? QString() : mixedUnits(column->categories());
            !forms.isEmpty())
            m_withMixedUnits << fill("%1 (%2)", spec.name, forms);
    }
    m_table.columns.push_back(column);
    m_table.marks.push_back(spec.marks);
}

void ColumnTyper::finish()
{
    const auto note = [this](Notice::Level level, const QString& pattern, const QStringList& names) {
        if (!names.isEmpty())
            m_table.notices.push_back({level, fill(pattern, listed(names, 4))});
    };
    using enum Notice::Level;
    note(Info, tr("Read with the other decimal mark: %1."), m_withOtherDecimal);
    note(Info, tr("Read as numbers, without the unit: %1."), m_withUnits);
    note(Info, tr("Read as dates, which learners see as a count of days: %1."), m_dates);
    note(Warning,
         tr("The dates in %1 could have the day or the month first. They were read day first (--dates changes that)."),
         m_ambiguousDates);
    note(Warning, tr("Read as text, because the numbers are in different units: %1."), m_withMixedUnits);
    note(Warning, tr("Cells that are not numbers count as missing: %1."), m_strays);
    if (m_infiniteCells > 0)
        m_table.notices.push_back(
            {Warning, fill(tr("%1 as missing, in %2."),
                           counted(m_infiniteCells, tr("%1 infinite cell counts"), tr("%1 infinite cells count")),
                           listed(m_withInfinities))});
}

} // namespace cawpe
