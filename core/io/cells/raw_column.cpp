#include "core/io/cells/raw_column.h"

#include "core/data/spellings.h"

#include <array>
#include <bit>
#include <numeric>

namespace cawpe {
namespace {

constexpr int MostNarrowCodes = 1 << 16;
constexpr int FewestSpellingsToWiden = 64;
/// From this length up, a double takes less than twice the room that the cell has in the file.
constexpr std::size_t LongNumber = 4;

double boxed(int code)
{
    return std::bit_cast<double>(std::uint64_t(0x7ff8) << 48 | std::uint32_t(code));
}

int unboxed(double cell)
{
    return std::isnan(cell) ? int(std::uint32_t(std::bit_cast<std::uint64_t>(cell))) : -1;
}

/// A slot holds a spelling's key above its code, which is less than the limit on rows. An empty slot is 0.
constexpr int CodeBits = 28;
constexpr std::size_t LongestExactKey = 4;
constexpr std::uint64_t Golden = 0x9e3779b97f4a7c15;

/// A short spelling is its own key, so that finding it touches one slot and nothing else. A longer one is hashed.
std::uint64_t keyOf(std::string_view text)
{
    const std::size_t size = text.size();
    const auto at = [&](std::size_t index) { return std::uint64_t(std::uint8_t(text[index])); };
    if (size == 0)
        return 1;
    if (size <= LongestExactKey)
        return std::uint64_t(size) << 32 | at(0) << 24 | at((size - 1) / 2) << 16 | at(size / 2) << 8 | at(size - 1);
    return std::uint64_t(LongestExactKey + 1) << 32 | std::uint32_t(std::hash<std::string_view>()(text));
}

/// The slot that holds a spelling, or the empty one where it belongs.
std::size_t findSlot(const std::vector<std::uint64_t>& table, std::uint64_t key, const auto& hasSpelling)
{
    const std::size_t mask = table.size() - 1;
    std::size_t slot = (key * Golden >> 36) & mask;
    while (table[slot] != 0 && !(table[slot] >> CodeBits == key && hasSpelling(table[slot])))
        slot = (slot + 1) & mask;
    return slot;
}

int codeIn(std::uint64_t slot)
{
    return int(slot & ((1 << CodeBits) - 1));
}

bool areDigits(std::string_view text)
{
    return std::ranges::all_of(text, [](char letter) { return letter >= '0' && letter <= '9'; });
}

} // namespace

bool isCode(std::string_view cell)
{
    return cell.size() > 1 && (cell[0] == '0' || cell[0] == '+' || cell.size() > MostExactDigits) &&
           areDigits(cell.substr(cell[0] == '+'));
}

bool isGrouped(std::string_view digits, char mark)
{
    const std::size_t length = digits.size();
    while (digits.size() > 4 && digits[digits.size() - 4] == mark && areDigits(digits.substr(digits.size() - 3)))
        digits.remove_suffix(4);
    return digits.size() < length && digits.size() <= 3 && digits[0] != '0' && areDigits(digits);
}

double RawColumn::storedValue(std::string_view cell)
{
    const double value = m_decimal ? plainValue(cell, m_decimal) : Missing;
    if (!std::isfinite(value) || isCode(cell))
        return Missing;
    if (m_storesOnlyGroups) {
        cell.remove_prefix(cell[0] == '-');
        if (cell.size() <= 3 && areDigits(cell))
            return Missing; // Its spelling is all that tells 5 from 5.000.
        m_storesOnlyGroups = isGrouped(cell, m_decimal);
    }
    return value;
}

void RawColumn::regroupStored()
{
    for (double& cell : m_wide)
        cell = std::isnan(cell) ? cell : std::round(1000 * cell);
}

void RawColumn::add(std::string_view cell)
{
    if (m_holdsNumbers) {
        if (const double value = storedValue(cell); !std::isnan(value))
            return m_wide.push_back(value);
    }
    const int known = spellingCount();
    const int code = codeOf(cell);
    if (m_isWide)
        return m_wide.push_back(boxed(code));
    m_codes.push_back(std::uint16_t(code));
    if (code == known && known + 1 >= FewestSpellingsToWiden && std::has_single_bit(unsigned(known + 1)))
        widenIfWorthwhile();
}

void RawColumn::padTo(int rows, std::string_view cell)
{
    if (size() >= rows)
        return;
    add(cell);
    if (m_isWide)
        m_wide.resize(rows, double(m_wide.back()));
    else
        m_codes.resize(rows, std::uint16_t(m_codes.back()));
}

void RawColumn::reserve(int rows)
{
    if (m_isWide)
        m_wide.reserve(rows);
    else
        m_codes.reserve(rows);
}

int RawColumn::codeOf(std::string_view cell)
{
    const std::uint64_t key = keyOf(cell);
    const std::size_t slot = findSlot(m_slots, key, [&](std::uint64_t found) {
        return cell.size() <= LongestExactKey || spelling(codeIn(found)) == cell;
    });
    if (m_slots[slot] != 0)
        return codeIn(m_slots[slot]);
    m_slots[slot] = key << CodeBits | unsigned(spellingCount());
    addSpelling(cell);
    return spellingCount() - 1;
}

void RawColumn::addSpelling(std::string_view cell)
{
    m_letters.append(cell);
    m_starts.push_back(m_letters.size());
    if (std::size_t(spellingCount()) * 2 <= m_slots.size())
        return;
    std::vector<std::uint64_t> larger(2 * m_slots.size());
    for (const std::uint64_t slot : m_slots) {
        if (slot != 0)
            larger[findSlot(larger, slot >> CodeBits, [](std::uint64_t) { return false; })] = slot;
    }
    m_slots = std::move(larger);
}

void RawColumn::widenIfWorthwhile()
{
    const bool isFull = spellingCount() == MostNarrowCodes;
    std::size_t letters = 0;
    for (const std::uint16_t code : m_codes)
        letters += spelling(code).size();
    if (!isFull && letters < LongNumber * m_codes.size())
        return;
    std::vector<double> cells(spellingCount());
    for (int code = 0; code < spellingCount(); ++code) {
        const double value = storedValue(spelling(code));
        cells[code] = std::isfinite(value) ? value : boxed(code);
    }
    m_holdsNumbers = std::ranges::count_if(cells, [](double cell) { return std::isnan(cell); }) * 8 < spellingCount();
    if (!isFull && !m_holdsNumbers)
        return;
    m_wide.reserve(m_codes.capacity());
    for (const std::uint16_t code : m_codes)
        m_wide.push_back(m_holdsNumbers ? cells[code] : boxed(code));
    m_codes = std::vector<std::uint16_t>();
    m_isWide = true;
}

int RawColumn::codeAt(int row) const
{
    return m_isWide ? unboxed(m_wide[row]) : m_codes[row];
}

std::vector<int> RawColumn::counts() const
{
    std::vector<int> counts(spellingCount());
    for (int row = 0; row < size(); ++row) {
        if (const int code = codeAt(row); code >= 0)
            ++counts[code];
    }
    return counts;
}

int RawColumn::rowsWith(const std::vector<int>& codes) const
{
    const std::vector<int> rows = counts();
    return std::accumulate(codes.begin(), codes.end(), 0, [&](int sum, int code) { return sum + rows[code]; });
}

int RawColumn::firstRowOf(int code) const
{
    int row = 0;
    while (row + 1 < size() && codeAt(row) != code)
        ++row;
    return row;
}

void RawColumn::finishAsText()
{
    std::array<char, 32> text;
    for (double& cell : m_wide) {
        if (std::isnan(cell))
            continue;
        const auto format =
            cell == std::trunc(cell) && std::abs(cell) < 1e20 ? std::chars_format::fixed : std::chars_format::general;
        cell = boxed(codeOf({text.data(), std::to_chars(text.data(), text.data() + text.size(), cell, format).ptr}));
    }
    m_holdsNumbers = false;
    m_slots = std::vector<std::uint64_t>();
}

ColumnPtr RawColumn::spellings(const QString& name) const
{
    QStringList texts;
    std::vector<double> cells(spellingCount(), Missing);
    for (int code = 0; code < spellingCount(); ++code) {
        if (const QString text = fromUtf8(spelling(code)); !text.isEmpty()) {
            cells[code] = double(texts.size());
            texts << text;
        }
    }
    if (!m_isWide)
        return Column::make(name, {ColumnKind::Categorical, texts}, {.values = std::move(cells), .codes = m_codes});
    std::vector<double> rows(m_wide.size());
    std::ranges::transform(m_wide, rows.begin(),
                           [&](double cell) { return std::isnan(cell) ? cells[unboxed(cell)] : Missing; });
    return Column::categorical(name, texts, std::move(rows));
}

CellStore RawColumn::take(std::vector<double> valueOfSpelling)
{
    RawColumn spent = std::exchange(*this, RawColumn(m_decimal));
    if (!spent.m_isWide)
        return {std::move(valueOfSpelling), std::move(spent.m_codes)};
    for (double& cell : spent.m_wide) {
        if (std::isnan(cell))
            cell = valueOfSpelling[unboxed(cell)];
    }
    return {std::move(spent.m_wide)};
}

} // namespace cawpe
