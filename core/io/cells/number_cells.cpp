#include "core/io/cells/number_cells.h"

#include "core/data/spellings.h"

namespace cawpe {
namespace {

constexpr std::string_view Digits = "0123456789";
/// Decimals whose last zeros were dropped would not all have three digits if there were this many.
constexpr int FewestGroupedNumbers = 8;
constexpr std::size_t FewestPhoneDigits = 9;

/// The bound of <0.05, >= 90 or 90+. Empty for other text.
QString boundOf(const QString& text)
{
    if (text.size() < 2)
        return {};
    if (QStringView(u"<>≤≥").contains(text[0]))
        return text.sliced(text[1] == '=' ? 2 : 1).trimmed();
    return text.endsWith('+') ? text.chopped(1) : QString();
}

} // namespace

NumberCells numbersIn(const RawColumn& raw, char decimal, bool isExpected)
{
    NumberCells numbers{.decimal = decimal, .values = std::vector<double>(raw.spellingCount(), Missing)};
    const bool stripsUnits = !raw.holdsNumbers() && raw.spellingCount() > MostNumberedCategories;
    for (int code = 0; code < raw.spellingCount(); ++code) {
        auto value = numbers.unit.isEmpty() ? plainNumber(raw.spelling(code), decimal) : std::nullopt;
        const QString text = value ? QString() : cleanText(raw.spelling(code));
        const QString bound = boundOf(text);
        if (const auto written = value ? std::nullopt : writtenNumber(bound.isEmpty() ? text : bound, decimal)) {
            if (numbers.count == 0 && stripsUnits)
                numbers.unit = written->unit;
            if (written->unit == numbers.unit)
                value = written->value;
        }
        if (value) {
            numbers.values[code] = *value;
            ++numbers.count;
            if (!bound.isEmpty())
                numbers.limits.push_back(code);
        } else if (gapOf(text) < Gap::Usually) {
            numbers.odd.push_back(code);
        } else if (gapOf(text) == Gap::Usually) {
            numbers.gapWords << text;
        }
        if (numbers.count == 0 && numbers.odd.size() > ManyNumbers && !raw.holdsNumbers())
            break;
    }
    if (!isExpected && !raw.holdsNumbers() && numbers.count - std::ssize(numbers.limits) <= MostNumberedCategories) {
        for (const int code : std::exchange(numbers.limits, {})) {
            numbers.odd.push_back(code);
            numbers.values[code] = Missing;
            --numbers.count;
        }
    }
    return numbers;
}

bool provesThousands(const RawColumn& raw, char mark)
{
    if (raw.holdsNumbers() && !raw.storesOnlyGroups())
        return false;
    int grouped = 0;
    bool keepsZeros = false;
    bool hasSmall = false;
    for (int code = 0; code < raw.spellingCount(); ++code) {
        std::string_view digits = raw.spelling(code);
        const std::size_t first = digits.find_first_of(Digits);
        if (first == digits.npos)
            continue;
        digits = digits.substr(first, digits.find_last_of(Digits) + 1 - first);
        if (isGrouped(digits, mark)) {
            ++grouped;
            keepsZeros |= digits.ends_with('0');
        } else if (digits.size() > 3 || digits.find_first_not_of(Digits) != digits.npos) {
            return false;
        } else { // 0, 9 and 999 may be codes among decimals.
            hasSmall |= digits.size() > 1 && digits.find_first_not_of('9') != digits.npos;
        }
    }
    return hasSmall && (keepsZeros || grouped >= FewestGroupedNumbers || raw.holdsNumbers());
}

bool holdsLongCodes(const RawColumn& raw)
{
    if (raw.holdsNumbers())
        return false;
    int codes = 0;
    for (int code = 0; code < raw.spellingCount() && 2 * (code - codes) <= raw.spellingCount(); ++code) {
        const std::string_view cell = raw.spelling(code);
        const bool isLong = cell.size() > (cell.starts_with('+') ? FewestPhoneDigits : MostExactDigits);
        codes += isLong && isCode(cell);
    }
    return 2 * codes > raw.spellingCount();
}

} // namespace cawpe
