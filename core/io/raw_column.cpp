#include "core/io/raw_column.h"

#include "core/data/spellings.h"

#include <array>
#include <bit>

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

std::size_t hashOf(std::string_view text)
{
    std::uint64_t hash = 0;
    for (const char letter : text)
        hash = (hash ^ std::uint8_t(letter)) * 0x9e3779b97f4a7c15;
    return std::size_t(hash >> 32);
}

/// Cells are mostly too short to repay a call of memcmp.
bool areSame(std::string_view a, std::string_view b)
{
    return std::ranges::equal(a, b, [](char x, char y) { return x == y; });
}

std::optional<double> finiteNumber(std::string_view text, char decimal)
{
    const std::optional<double> value = decimal ? plainNumber(text, decimal) : std::nullopt;
    return value && std::isfinite(*value) ? value : std::nullopt;
}

} // namespace

void RawColumn::add(std::string_view cell)
{
    if (m_holdsNumbers) {
        if (const auto value = finiteNumber(cell, m_decimal))
            return m_wide.push_back(*value);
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
    const std::size_t mask = m_slots.size() - 1;
    for (std::size_t slot = hashOf(cell) & mask; m_slots[slot] >= 0; slot = (slot + 1) & mask) {
        if (areSame(spelling(m_slots[slot]), cell))
            return m_slots[slot];
    }
    return addSpelling(cell);
}

int RawColumn::addSpelling(std::string_view cell)
{
    m_letters.append(cell);
    m_starts.push_back(m_letters.size());
    int first = spellingCount() - 1;
    if (std::size_t(spellingCount()) * 2 > m_slots.size()) {
        m_slots.assign(m_slots.size() * 2, -1);
        first = 0;
    }
    const std::size_t mask = m_slots.size() - 1;
    for (int code = first; code < spellingCount(); ++code) {
        std::size_t slot = hashOf(spelling(code)) & mask;
        while (m_slots[slot] >= 0)
            slot = (slot + 1) & mask;
        m_slots[slot] = code;
    }
    return spellingCount() - 1;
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
    for (int code = 0; code < spellingCount(); ++code)
        cells[code] = finiteNumber(spelling(code), m_decimal).value_or(boxed(code));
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

int RawColumn::firstRowOf(int code) const
{
    int row = 0;
    while (row + 1 < size() && codeAt(row) != code)
        ++row;
    return row;
}

void RawColumn::spellNumbers()
{
    if (!std::exchange(m_holdsNumbers, false))
        return;
    std::array<char, 32> text;
    for (double& cell : m_wide) {
        if (std::isnan(cell))
            continue;
        const auto format = cell == std::trunc(cell) && std::abs(cell) < 1e20 ? std::chars_format::fixed : std::chars_format::general;
        cell = boxed(codeOf({text.data(), std::to_chars(text.data(), text.data() + text.size(), cell, format).ptr}));
    }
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
