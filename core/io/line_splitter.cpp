#include "core/io/line_splitter.h"

#include "core/data/spellings.h"

#include <algorithm>
#include <utility>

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

LineSplitter::LineSplitter(char separator) : m_separator(separator)
{
    csv_init(&m_parser, CSV_EMPTY_IS_NULL);
    csv_set_delim(&m_parser, static_cast<unsigned char>(separator));
    csv_set_blk_size(&m_parser, 1 << 16);
}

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
    const auto dropOpenRecord = [this] {
        csv_fini(&m_parser, nullptr, nullptr, nullptr);
        m_inQuotes = false;
    };
    dropOpenRecord();
    if (feed(line))
        return;
    dropOpenRecord();
    splitPlain(line);
    stripQuotes(line);
}

/// Most lines have no separator or quote inside quotes, and this is several times faster than libcsv.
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

bool LineSplitter::feedQuoted(std::string_view line)
{
    if (!std::exchange(m_inQuotes, true)) {
        m_letters.clear();
        m_ends.clear();
    }
    for (const std::string_view part : {line, std::string_view("\n")}) {
        if (csv_parse(&m_parser, part.data(), part.size(), onCell, onRecord, this) != part.size())
            throw std::bad_alloc();
    }
    if (m_inQuotes)
        return false;
    takeCells(m_letters, m_ends.size());
    return true;
}

void LineSplitter::onCell(void* text, std::size_t size, void* self)
{
    auto& splitter = *static_cast<LineSplitter*>(self);
    if (!text && splitter.m_separator == ' ')
        return;
    splitter.m_letters.append(std::string_view(static_cast<const char*>(text), size));
    splitter.m_ends.push_back(std::uint32_t(splitter.m_letters.size()));
    splitter.m_letters += ' ';
}

void LineSplitter::onRecord(int, void* self)
{
    static_cast<LineSplitter*>(self)->m_inQuotes = false;
}

} // namespace cawpe
