#pragma once

#include "core/data/column.h"

#include <string>

namespace cawpe {

/// One column's cells while a file is read, before its type is known. Each distinct spelling is kept once, so that
/// it is interpreted once. A column that turns out to hold many long numbers stores those directly.
class RawColumn {
public:
    /// A `decimal` of 0 declares the column text.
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
    /// The rows that have each spelling.
    std::vector<int> counts() const;
    int firstRowOf(int code) const;
    /// Gives every cell a spelling. No cell can be added afterwards.
    void finishAsText();
    /// Gives up the cells, with each spelling replaced by its value.
    CellStore take(std::vector<double> valueOfSpelling);

private:
    int codeOf(std::string_view cell);
    void addSpelling(std::string_view cell);
    void widenIfWorthwhile();
    int codeAt(int row) const;

    char m_decimal;
    bool m_isWide = false;
    bool m_holdsNumbers = false;
    std::vector<std::uint16_t> m_codes;
    /// Replaces `m_codes`. A cell is a finite number, or a NaN whose low bits are the code of a spelling.
    std::vector<double> m_wide;
    std::string m_letters;
    std::vector<std::size_t> m_starts{0};
    /// An open-addressed hash table of codes. QHash needs several times the memory and time for each cell.
    std::vector<std::uint64_t> m_slots = std::vector<std::uint64_t>(8);
};

} // namespace cawpe
