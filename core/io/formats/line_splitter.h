#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace cawpe {

/// Splits the lines of a delimited file into records. A quoted cell may run over several lines.
class LineSplitter {
public:
    /// A space stands for any run of spaces and tabs.
    explicit LineSplitter(char separator) : m_separator(separator) {}
    LineSplitter(const LineSplitter&) = delete;

    /// Returns true if the line ends a record, whose cells are valid as long as the line is.
    bool feed(std::string_view line);
    /// Takes the line as a whole record, in which a quote that is never closed is a letter like any other.
    void feedWhole(std::string_view line);
    const std::vector<std::string_view>& cells() const { return m_cells; }

private:
    void splitPlain(std::string_view line);
    bool stripQuotes(std::string_view line);
    void takeCells(std::string_view text, std::size_t count);
    bool isSeparator(char letter) const { return letter == m_separator || (m_separator == ' ' && letter == '\t'); }
    std::size_t skipBlanks(std::string_view line, std::size_t at) const;
    std::size_t takeQuoted(std::string_view line, std::size_t at);
    bool feedQuoted(std::string_view line);

    char m_separator;
    bool m_inQuotes = false;
    std::string m_letters;
    std::vector<std::uint32_t> m_ends;
    std::vector<std::string_view> m_cells;
};

} // namespace cawpe
