#include "core/io/formats/line_splitter.h"

#include "core/data/spellings.h"

#include <algorithm>
#include <optional>

namespace cawpe {
namespace {

/// True if every cell that opens with a quote closes with one, and those between are doubled.
bool quotesPairUp(std::string_view line, char separator)
{
    bool isOpen = false;
    for (std::size_t at = line.find('"'); at != line.npos; at = line.find('"', at + 1)) {
        const char next = at + 1 < line.size() ? line[at + 1] : separator;
        if (isOpen && next == '"')
            ++at;
        else if (isOpen ? next != separator : at > 0 && line[at - 1] != separator)
            return false;
        else
            isOpen = !isOpen;
    }
    return !isOpen;
}

/// R writes a quote within quotes as \". The line with those doubled instead, if only that makes its quotes pair up.
std::optional<std::string> withDoubledQuotes(std::string_view line, char separator)
{
    constexpr std::string_view Escaped = "\\\"";
    if (line.find(Escaped) == line.npos || quotesPairUp(line, separator))
        return std::nullopt;
    std::string doubled(line);
    for (std::size_t at = line.find(Escaped); at != line.npos; at = line.find(Escaped, at + 2))
        doubled[at] = '"';
    return quotesPairUp(doubled, separator) ? std::optional(doubled) : std::nullopt;
}

} // namespace

bool LineSplitter::feed(std::string_view line)
{
    if (m_inQuotes)
        return feedQuoted(line);
    splitPlain(line);
    if (line.find('"') == line.npos || stripQuotes(line))
        return true;
    const std::optional<std::string> doubled = withDoubledQuotes(line, m_separator);
    return feedQuoted(doubled ? *doubled : line);
}

void LineSplitter::feedWhole(std::string_view line)
{
    m_inQuotes = false;
    if (feed(line))
        return;
    m_inQuotes = false;
    splitPlain(line);
    stripQuotes(line);
}

/// Most lines have no separator or quote inside quotes, and this is several times faster than feedQuoted().
void LineSplitter::splitPlain(std::string_view line)
{
    const char first = m_separator;
    const char second = first == ' ' ? '\t' : first;
    m_ends.resize(std::max(m_ends.size(), line.size() + 1));
    std::uint32_t* const ends = m_ends.data();
    std::size_t count = 0;
    // Without a branch, which cells of varying length would mispredict.
    for (std::size_t at = 0; at < line.size(); ++at) {
        ends[count] = std::uint32_t(at);
        count += int(line[at] == first) | int(line[at] == second);
    }
    ends[count++] = std::uint32_t(line.size());
    takeCells(line, count);
    if (first == ' ')
        std::erase(m_cells, std::string_view());
}

/// Returns false unless every quote in the line stands at one end of a cell that has one at the other end too.
bool LineSplitter::stripQuotes(std::string_view line)
{
    auto quotes = std::ranges::count(line, '"');
    for (std::string_view& cell : m_cells) {
        if (cell.size() >= 2 && cell.front() == '"' && cell.back() == '"') {
            cell = trimmed(cell.substr(1, cell.size() - 2));
            quotes -= 2;
        }
    }
    return quotes == 0;
}

/// `text` has one character between each cell and the next.
void LineSplitter::takeCells(std::string_view text, std::size_t count)
{
    m_cells.resize(count);
    for (std::size_t cell = 0, start = 0; cell < count; start = m_ends[cell++] + 1)
        m_cells[cell] = trimmed({text.data() + start, m_ends[cell] - start});
}

/// The position of the first letter from `at` on that is a separator or no blank.
std::size_t LineSplitter::skipBlanks(std::string_view line, std::size_t at) const
{
    while (at < line.size() && (line[at] == ' ' || line[at] == '\t') && !isSeparator(line[at]))
        ++at;
    return at;
}

/// Reads on from within quotes. Returns where the cell ends, or npos if it goes on in the next line.
/// A quote that is neither doubled nor at the end of the cell is a letter like any other.
std::size_t LineSplitter::takeQuoted(std::string_view line, std::size_t at)
{
    for (std::size_t quote = line.find('"', at); quote != line.npos; quote = line.find('"', at)) {
        m_letters += line.substr(at, quote - at);
        const std::size_t end = skipBlanks(line, quote + 1);
        if (end == line.size() || isSeparator(line[end]))
            return end;
        m_letters += '"';
        at = quote + (line[quote + 1] == '"' ? 2 : 1);
    }
    m_letters.append(line.substr(at)) += '\n';
    return line.npos;
}

bool LineSplitter::feedQuoted(std::string_view line)
{
    if (!m_inQuotes) {
        m_letters.clear();
        m_ends.clear();
    }
    for (std::size_t at = 0; at <= line.size(); ++at) {
        if (!m_inQuotes) {
            at = skipBlanks(line, at);
            m_inQuotes = line.substr(at).starts_with('"');
            at += m_inQuotes ? 1 : 0;
        }
        if (m_inQuotes) {
            at = takeQuoted(line, at);
            if (at == line.npos)
                return false;
            m_inQuotes = false;
        } else {
            const std::size_t start = at;
            while (at < line.size() && !isSeparator(line[at]))
                ++at;
            if (at == start && m_separator == ' ')
                continue;
            m_letters += line.substr(start, at - start);
        }
        m_ends.push_back(std::uint32_t(m_letters.size()));
        m_letters += ' ';
    }
    takeCells(m_letters, m_ends.size());
    return true;
}

} // namespace cawpe
