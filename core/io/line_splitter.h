#pragma once

#include <csv.h>

#include <cstdint>
#include <string>
#include <vector>

namespace cawpe {

/// Splits the lines of a delimited file into records. A quoted cell may run over several lines.
class LineSplitter {
public:
    /// A space stands for any run of spaces and tabs.
    explicit LineSplitter(char separator);
    LineSplitter(const LineSplitter&) = delete;
    ~LineSplitter() { csv_free(&m_parser); }

    /// Returns true if the line ends a record, whose cells are valid as long as the line is.
    bool feed(std::string_view line);
    /// Takes the line as a whole record, in which a quote that is never closed is a letter like any other.
    void feedWhole(std::string_view line);
    const std::vector<std::string_view>& cells() const { return m_cells; }

private:
    void splitPlain(std::string_view line);
    bool stripQuotes(std::string_view line);
    void takeCells(std::string_view text, std::size_t count);
    bool feedQuoted(std::string_view line);
    static void onCell(void* text, std::size_t size, void* self);
    static void onRecord(int, void* self);

    char m_separator;
    csv_parser m_parser{};
    bool m_inQuotes = false;
    std::string m_letters;
    std::vector<std::uint32_t> m_ends;
    std::vector<std::string_view> m_cells;
};

} // namespace cawpe
