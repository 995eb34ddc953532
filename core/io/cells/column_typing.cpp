#include "core/io/cells/column_typing.h"

#include "core/data/spellings.h"
#include "core/io/cells/dates.h"
#include "core/io/cells/temporal_cells.h"
#include "core/io/cells/text_column.h"
#include "core/support/text.h"

#include <QHash>
#include <QMap>

namespace cawpe {
namespace {

using Reading = ColumnSpec::Reading;

constexpr int MostOddWords = 5;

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
    if (texts.size() <= MostNumberedCategories)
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

bool hasCodes(const RawColumn& raw)
{
    for (int code = 0; code < raw.spellingCount(); ++code) {
        if (isCode(raw.spelling(code)))
            return true;
    }
    return false;
}

} // namespace

ColumnTyper::ColumnTyper(Table& table, const ReadOptions& options, DecimalEvidence evidence,
                         const std::vector<RawColumn>& all)
    : m_table(table), m_options(options), m_evidence(std::move(evidence)),
      m_followsConventions(conventionsHold(all.size()))
{
    char& decimal = m_table.layout.decimal;
    if (m_followsConventions) {
        m_evidence.doubt.clear();
    } else if (!m_evidence.doubt.isEmpty() &&
               std::ranges::any_of(all, [&](const RawColumn& raw) { return provesThousands(raw, decimal); })) {
        m_table.notices.push_back(
            {Notice::Level::Info,
             fill(tr("The %1 in numbers separates thousands, as three digits always follow it and smaller numbers "
                     "lack it (--decimal changes that)."),
                  decimal == '.' ? tr("point") : tr("comma"))});
        decimal = otherDecimal(decimal);
        m_evidence.doubt.clear();
    }
}

bool ColumnTyper::conventionsHold(std::size_t columns) const
{
    const auto& [separator, notations] = m_options.conventions;
    const FileLayout& layout = m_table.layout;
    if (notations.empty() || m_options.decimal || !layout.decimal || (separator != layout.separator && columns > 1))
        return false;
    return !m_evidence.isProven ||
           std::ranges::any_of(notations, [&](const auto& known) { return known.second.decimal == layout.decimal; });
}

std::optional<Notation> ColumnTyper::knownNotation(const ColumnSpec& spec) const
{
    const auto found = m_options.conventions.notations.find(spec.name);
    return found == m_options.conventions.notations.end() ? std::nullopt : std::optional(found->second);
}

NumberCells ColumnTyper::readNumbers(const ColumnSpec& spec, const RawColumn& raw)
{
    const std::optional<Notation> known = knownNotation(spec);
    const auto readWith = [&](char mark) { return numbersIn(raw, mark, known.has_value()); };
    if (raw.holdsNumbers() && (!raw.storesOnlyGroups() || m_options.decimal))
        return readWith(raw.decimal());
    const char usual = m_table.layout.decimal ? m_table.layout.decimal : '.';
    const bool isKnown = known && m_followsConventions;
    if (!isKnown && m_table.layout.decimal && !m_options.decimal && provesThousands(raw, usual)) {
        NumberCells numbers = readWith(otherDecimal(usual));
        if (numbers.odd.size() <= MostOddWords) {
            m_withThousands << spec.name;
            return numbers;
        }
    }
    NumberCells numbers = readWith(isKnown ? known->decimal : usual);
    if (numbers.odd.empty() || m_options.decimal)
        return numbers;
    NumberCells other = readWith(otherDecimal(numbers.decimal));
    if (other.count <= numbers.count || other.odd.size() >= numbers.odd.size() || other.odd.size() > MostOddWords)
        return numbers;
    if (other.decimal != usual)
        m_withOtherDecimal << spec.name;
    return other;
}

ColumnPtr ColumnTyper::asNumbers(ColumnSpec& spec, RawColumn& raw)
{
    NumberCells numbers = readNumbers(spec, raw);
    const bool wasNoNumber = !m_options.conventions.notations.empty() && !knownNotation(spec);
    if (wasNoNumber && spec.reading == Reading::Infer && numbers.count == 0)
        return nullptr; // New rows may have nothing but NA where it is a category.
    if (numbers.odd.empty())
        return acceptNumbers(spec, raw, std::move(numbers));

    const bool isDeclared = spec.reading == Reading::Numbers;
    const bool isMeasurement = numbers.count > ManyNumbers || !numbers.limits.empty();
    if (!isDeclared && !isMeasurement)
        return nullptr;
    std::erase_if(numbers.odd, [&](int code) { return gapOf(cleanText(raw.spelling(code))) != Gap::No; });
    if (!numbers.odd.empty()) {
        if (isDeclared)
            refuse(spec, raw, numbers.odd.front(), tr("a number"));
        if (qint64(raw.rowsWith(numbers.odd)) * (numbers.odd.size() <= MostOddWords ? 2 : 20) > raw.size())
            return nullptr;
        m_strays << examplesOf(spec, raw, numbers.odd);
    }
    return acceptNumbers(spec, raw, std::move(numbers));
}

ColumnPtr ColumnTyper::acceptNumbers(ColumnSpec& spec, RawColumn& raw, NumberCells numbers)
{
    std::vector<int> infinite;
    for (int code = 0; code < raw.spellingCount(); ++code) {
        if (std::isinf(numbers.values[code])) {
            infinite.push_back(code);
            numbers.values[code] = Missing;
        }
    }
    if (!infinite.empty()) {
        m_infiniteCells += raw.rowsWith(infinite);
        m_withInfinities << spec.name;
    }
    if (!numbers.unit.isEmpty())
        m_withUnits << fill("%1 (%2)", spec.name, numbers.unit);
    if (!numbers.limits.empty())
        m_limits << examplesOf(spec, raw, numbers.limits);
    if (!m_options.keepsSpellings && (!numbers.limits.empty() || hasCodes(raw)))
        m_table.written[spec.name] = raw.spellings(spec.name);
    if (raw.holdsNumbers() && numbers.decimal != raw.decimal())
        raw.regroupStored();
    m_table.gapWords += numbers.gapWords;
    m_table.gapWords.removeDuplicates();
    spec.marks.sameNumber = spellingsOfOneNumber(raw, numbers.values);
    spec.marks.notation = Notation{.decimal = numbers.decimal};
    return Column::make(spec.name, {.unit = numbers.unit}, raw.take(std::move(numbers.values)));
}

ColumnPtr ColumnTyper::asDates(const ColumnSpec& spec, RawColumn& raw)
{
    using enum DateCells::Order;
    std::optional<DateCells> dates = datesIn(raw, m_options.dayFirst);
    if (!dates)
        return nullptr;
    keepSpellingsOfNewRows(spec, raw);
    const DateCells::Order order = dates->order;
    m_table.layout.hasAmbiguousDates |= order != Irrelevant && order != Shown;
    if (order != Irrelevant && order != Assumed)
        m_table.layout.dayFirst = dates->dayFirst;
    (order == Assumed ? m_ambiguousDates : order == ConstantDay ? m_withConstantDay : m_dates) << spec.name;
    if (!dates->strays.empty())
        m_strayDates << examplesOf(spec, raw, dates->strays);
    return Column::make(spec.name, {.isDate = true}, raw.take(std::move(dates->values)));
}

ColumnPtr ColumnTyper::asTimes(ColumnSpec& spec, RawColumn& raw)
{
    std::optional<TimeCells> times = timesIn(raw, knownNotation(spec));
    if (!times)
        return nullptr;
    keepSpellingsOfNewRows(spec, raw);
    m_times << spec.name;
    if (!times->strays.empty())
        m_strayDates << examplesOf(spec, raw, times->strays);
    spec.marks.notation = Notation{.decimal = m_table.layout.decimal ? m_table.layout.decimal : '.',
                                   .startsWithMinutes = times->startsWithMinutes};
    return Column::make(spec.name, {.isTime = true}, raw.take(std::move(times->values)));
}

/// The training file may have had such cells as categories.
void ColumnTyper::keepSpellingsOfNewRows(const ColumnSpec& spec, const RawColumn& raw)
{
    if (m_options.conventions != Conventions() && !m_options.keepsSpellings)
        m_table.written[spec.name] = raw.spellings(spec.name);
}

QString ColumnTyper::examplesOf(const ColumnSpec& spec, const RawColumn& raw, const std::vector<int>& codes) const
{
    return fill(tr("%1 in %2, such as \"%3\" on line %4"), groupedNumber(raw.rowsWith(codes)), spec.name,
                cleanText(raw.spelling(codes.front())).left(40), lineOf(raw, codes.front()));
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
    if (m_options.keepsSpellings)
        m_table.written[spec.name] = raw.spellings(spec.name);
    if (spec.reading == Reading::Infer && holdsLongCodes(raw))
        spec.reading = Reading::Text;
    ColumnPtr column;
    if (spec.reading == Reading::Listed)
        column = asListed(spec, raw);
    else if (spec.reading == Reading::Dates)
        column = asDeclaredDates(spec, raw);
    else if (spec.reading != Reading::Text)
        column = asNumbers(spec, raw);
    if (!column && spec.reading == Reading::Infer)
        column = asDates(spec, raw);
    if (!column && spec.reading == Reading::Infer)
        column = asTimes(spec, raw);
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
    if (!m_evidence.doubt.isEmpty())
        m_table.notices.push_back({Warning, m_evidence.doubt});
    note(Info, tr("The mark in %1 separates thousands, as three digits always follow it (--decimal changes that)."),
         m_withThousands);
    note(Info, tr("Values at a limit count as that limit: %1."), m_limits);
    note(Info, tr("Read as clock times or durations, which learners see as seconds: %1."), m_times);
    note(Info, tr("In the dates of %1, the field that never changes was read as the day (--dates changes that)."),
         m_withConstantDay);
    note(Info, tr("Read with the other decimal mark: %1."), m_withOtherDecimal);
    note(Info, tr("Read as numbers, without the unit: %1."), m_withUnits);
    note(Info, tr("Read as dates, which learners see as a count of days: %1."), m_dates);
    note(Warning,
         tr("The dates in %1 could have the day or the month first. They were read day first (--dates changes that)."),
         m_ambiguousDates);
    note(Warning, tr("Read as text, because the numbers are in different units: %1."), m_withMixedUnits);
    note(Warning, tr("Cells that are not numbers count as missing: %1."), m_strays);
    note(Warning, tr("Cells that are not dates or times count as missing: %1."), m_strayDates);
    if (m_infiniteCells > 0)
        m_table.notices.push_back(
            {Warning, fill(tr("%1 as missing, in %2."),
                           counted(m_infiniteCells, tr("%1 infinite cell counts"), tr("%1 infinite cells count")),
                           listed(m_withInfinities))});
}

} // namespace cawpe
