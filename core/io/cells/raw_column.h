#pragma once

#include "core/data/column.h"

#include <string>

namespace cawpe {

inline constexpr std::size_t MostExactDigits = 15;

/// True for digits that a number would not give back: 007, +4477, or more than MostExactDigits of them.
bool isCode(std::string_view cell);
/// True for 7.730 and 12.345.678, if the point is `mark`.
bool isGrouped(std::string_view digits, char mark);

/// One column's cells while a file is read, before its type is known. Each distinct spelling is kept once, so that
/// it is interpreted once. A column that turns out to hold many long numbers stores those directly.
class RawColumn {
public:
    /// With a `decimal` of 0, every cell keeps its spelling.
    explicit RawColumn(char decimal) : m_decimal(decimal) {}

    void add(std::string_view cell);
    /// Repeats `cell` until the column has `rows` cells.
    void padTo(int rows, std::string_view cell);
    void reserve(int rows);

    int size() const { return int(m_isWide ? m_wide.size() : m_codes.size()); }
    int spellingCount() const { return int(m_starts.size()) - 1; }
    std::string_view spelling(int code) const
    {
        return {m_letters.data() + m_starts[code], m_starts[code + 1] - m_starts[code]};
    }
    /// True if some cells are stored as numbers, and have no spelling.
    bool holdsNumbers() const { return m_holdsNumbers; }
    /// The mark by which those were read.
    char decimal() const { return m_decimal; }
    /// True if each of those was written like 7.730, so that the mark may separate thousands.
    bool storesOnlyGroups() const { return m_storesOnlyGroups; }
    /// Reads those again as thousands.
    void regroupStored();
    /// The rows that have each spelling.
    std::vector<int> counts() const;
    /// The number of rows that have one of these spellings.
    int rowsWith(const std::vector<int>& codes) const;
    int firstRowOf(int code) const;
    /// Gives every cell a spelling. No cell can be added afterwards.
    void finishAsText();
    /// The spellings as categories. A cell that is empty or is stored as a number is missing.
    ColumnPtr spellings(const QString& name) const;
    /// Gives up the cells, with each spelling replaced by its value.
    CellStore take(std::vector<double> valueOfSpelling);

private:
    /// The cell's number, or Missing if it has to keep its spelling.
    double storedValue(std::string_view cell);
    int codeOf(std::string_view cell);
    void addSpelling(std::string_view cell);
    void widenIfWorthwhile();
    int codeAt(int row) const;

    char m_decimal;
    bool m_isWide = false;
    bool m_holdsNumbers = false;
    bool m_storesOnlyGroups = true;
    std::vector<std::uint16_t> m_codes;
    /// Replaces `m_codes`. A cell is a finite number, or a NaN whose low bits are the code of a spelling.
    std::vector<double> m_wide;
    std::string m_letters;
    std::vector<std::size_t> m_starts{0};
    /// An open-addressed hash table of codes. QHash needs several times the memory and time for each cell.
    std::vector<std::uint64_t> m_slots = std::vector<std::uint64_t>(8);
};

} // namespace cawpe
