#include "core/io/formats.h"

#include "core/data/spellings.h"
#include "core/io/grid_reader.h"
#include "core/io/limits.h"
#include "core/support/text.h"

#include <csv.h>

#include <map>

namespace cawpe {
namespace {

/// Splits lines into records. A quoted cell may run over several lines.
class Splitter {
public:
    explicit Splitter(char separator) : m_separator(separator)
    {
        csv_init(&m_parser, CSV_EMPTY_IS_NULL);
        csv_set_delim(&m_parser, static_cast<unsigned char>(separator));
        csv_set_blk_size(&m_parser, 1 << 16);
    }
    Splitter(const Splitter&) = delete;
    ~Splitter() { csv_free(&m_parser); }

    /// Returns true if the line ends a record, whose cells are valid as long as the line is.
    bool feed(std::string_view line)
    {
        if (!m_inQuotes) {
            splitPlain(line);
            if (line.find('"') == line.npos || stripQuotes(line))
                return true;
        }
        return feedQuoted(line);
    }
    const std::vector<std::string_view>& cells() const { return m_cells; }

private:
    /// Most lines have no separator or quote inside quotes, and this is several times faster than libcsv.
    void splitPlain(std::string_view line)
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
    bool stripQuotes(std::string_view line)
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
    void takeCells(std::string_view text, std::size_t count)
    {
        m_cells.resize(count);
        for (std::size_t cell = 0, start = 0; cell < count; start = m_ends[cell++] + 1)
            m_cells[cell] = trimmed({text.data() + start, m_ends[cell] - start});
    }

    bool feedQuoted(std::string_view line)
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

    static void onCell(void* text, std::size_t size, void* self)
    {
        auto& splitter = *static_cast<Splitter*>(self);
        if (!text && splitter.m_separator == ' ')
            return;
        splitter.m_letters.append(std::string_view(static_cast<const char*>(text), size));
        splitter.m_ends.push_back(std::uint32_t(splitter.m_letters.size()));
        splitter.m_letters += ' ';
    }

    static void onRecord(int, void* self) { static_cast<Splitter*>(self)->m_inQuotes = false; }

    char m_separator;
    csv_parser m_parser{};
    bool m_inQuotes = false;
    std::string m_letters;
    std::vector<std::uint32_t> m_ends;
    std::vector<std::string_view> m_cells;
};

struct Fit {
    /// The commonest number of fields, and the share of the records that have it.
    std::size_t fields = 0;
    double share = 0;
};

Fit fitOf(char separator, std::span<const std::string_view> lines)
{
    Splitter splitter(separator);
    std::map<std::size_t, int> records;
    int total = 0;
    for (const std::string_view line : lines) {
        if (!trimmed(line).empty() && splitter.feed(line)) {
            ++records[splitter.cells().size()];
            ++total;
        }
    }
    Fit best;
    for (const auto& [fields, count] : records) {
        if (fields > 1 && double(count) / total >= best.share)
            best = {fields, double(count) / total};
    }
    return best;
}

char guessSeparator(std::vector<std::string_view> lines)
{
    if (!std::ranges::all_of(lines, [](std::string_view line) { return line.empty() || line.starts_with('#'); }))
        std::erase_if(lines, [](std::string_view line) { return line.starts_with('#'); });
    lines.resize(std::min<std::size_t>(lines.size(), 60));
    char separator = ',';
    Fit best;
    // A comma comes last because it is also a decimal mark.
    for (const char candidate : {'\t', ';', '|', ','}) {
        const auto hasIt = [candidate](std::string_view line) { return line.find(candidate) != line.npos; };
        const Fit fit = std::ranges::any_of(lines, hasIt) ? fitOf(candidate, lines) : Fit{};
        if (fit.share > best.share) {
            best = fit;
            separator = candidate;
        }
    }
    if (best.share == 1 || (best.share >= 0.5 && separator != '\t'))
        return separator;
    // Columns that are lined up with tabs have two here and there.
    const Fit spaces = fitOf(' ', lines);
    if (best.share >= 0.5)
        return spaces.fields == best.fields && spaces.share > best.share ? ' ' : separator;
    return spaces.share > 0.5 ? ' ' : separator;
}

/// Excel's way to name the separator, as in "sep=;".
char declaredSeparator(std::string_view line)
{
    if (line.starts_with('"') && line.ends_with('"') && line.size() > 1)
        line = line.substr(1, line.size() - 2);
    return line.size() == 5 && line.starts_with("sep=") && line[4] != '"' ? line[4] : '\0';
}

} // namespace

Table readDelimited(TextStream& text, TableBuilder& builder)
{
    const ReadOptions& options = builder.options();
    while (text.line() + 1 < options.firstLine && text.next()) {
    }
    const std::vector<std::string_view> head = text.head();
    const char declared = head.empty() ? '\0' : declaredSeparator(head.front());
    const char separator = options.separator ? options.separator : declared ? declared : guessSeparator(head);
    builder.table().layout.separator = separator;
    if (declared)
        text.next();

    Splitter splitter(separator);
    GridReader grid(builder);
    int openedOn = 0;
    std::size_t openBytes = 0;
    int firstBroken = 0;
    while (const auto line = text.next()) {
        const int start = openedOn > 0 ? openedOn : text.line();
        if (splitter.feed(*line)) {
            grid.add(start, splitter.cells());
            firstBroken = firstBroken > 0 ? firstBroken : openedOn;
            openedOn = 0;
            openBytes = 0;
            continue;
        }
        openedOn = start;
        if ((openBytes += line->size() + 1) > MostBytesInRow)
            break;
    }
    if (openedOn > 0)
        refuseLine(openedOn, tr("opens a quote that is never closed."));
    if (firstBroken > 0)
        builder.note(Notice::Level::Info,
                     fill(tr("A quoted cell that starts on line %1 runs over several lines."), firstBroken));
    return grid.finish();
}

} // namespace cawpe
