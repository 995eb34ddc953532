#include "core/io/formats/formats.h"

#include "core/data/spellings.h"
#include "core/io/formats/grid_reader.h"
#include "core/io/formats/line_splitter.h"
#include "core/io/limits.h"
#include "core/support/text.h"

#include <map>

namespace cawpe {
namespace {

struct Fit {
    /// The commonest number of fields, and the share of the records that have it.
    std::size_t fields = 0;
    double share = 0;
};

Fit fitOf(char separator, std::span<const std::string_view> lines)
{
    LineSplitter splitter(separator);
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

/// Passes a file's records to a grid. The lines of a quoted cell wait until it is known whether the quote was meant.
class RecordReader {
public:
    RecordReader(TableBuilder& builder, char separator)
        : m_builder(builder), m_separator(separator), m_splitter(separator), m_grid(builder)
    {
    }

    void add(int number, std::string_view line)
    {
        const bool endsRecord = m_splitter.feed(line);
        if (endsRecord && m_open.empty())
            return addRecord(number);
        if (m_open.empty())
            m_openedOn = number;
        m_open.emplace_back(line);
        m_openBytes += line.size() + 1;
        if (endsRecord && !openLinesAreRows()) {
            m_firstBroken = m_firstBroken > 0 ? m_firstBroken : m_openedOn;
            addRecord(m_openedOn);
            m_open.clear();
            m_openBytes = 0;
        } else if (endsRecord || m_openBytes > MostBytesInRow) {
            addOpenLines();
        }
    }

    Table finish()
    {
        if (!m_open.empty())
            addOpenLines();
        if (m_firstBroken > 0)
            m_builder.note(Notice::Level::Info,
                           fill(tr("A quoted cell that starts on line %1 runs over several lines."), m_firstBroken));
        if (m_firstBare > 0)
            m_builder.note(
                Notice::Level::Info,
                fill(tr("The quote on line %1 was read as text, because each line has all its fields."), m_firstBare));
        return m_grid.finish();
    }

private:
    void addRecord(int number)
    {
        m_width = m_splitter.cells().size() > 1 ? m_splitter.cells().size() : m_width;
        m_grid.add(number, m_splitter.cells());
    }

    /// True if each waiting line has all its fields, and a number or a tab shows that they are no accident of prose.
    bool openLinesAreRows() const
    {
        LineSplitter splitter(m_separator);
        std::vector<bool> holdsValues(m_width, m_open.size() > 1);
        for (const std::string& line : m_open) {
            if (trimmed(line).empty())
                continue;
            splitter.feedWhole(line);
            if (splitter.cells().size() != m_width)
                return false;
            for (std::size_t column = 0; column < m_width; ++column)
                holdsValues[column] = holdsValues[column] && isValue(splitter.cells()[column]);
        }
        return m_separator == '\t' || std::ranges::count(holdsValues, true) > 0;
    }

    void addOpenLines()
    {
        if (!openLinesAreRows())
            refuseLine(m_openedOn, tr("opens a quote that is never closed."));
        m_firstBare = m_firstBare > 0 ? m_firstBare : m_openedOn;
        for (int number = m_openedOn; const std::string& line : std::exchange(m_open, {})) {
            m_splitter.feedWhole(line);
            addRecord(number++);
        }
        m_openBytes = 0;
    }

    TableBuilder& m_builder;
    char m_separator;
    LineSplitter m_splitter;
    GridReader m_grid;
    /// The fields of the last record that had several.
    std::size_t m_width = 0;
    std::vector<std::string> m_open;
    std::size_t m_openBytes = 0;
    int m_openedOn = 0;
    int m_firstBroken = 0;
    int m_firstBare = 0;
};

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

    RecordReader records(builder, separator);
    while (const auto line = text.next())
        records.add(text.line(), *line);
    return records.finish();
}

} // namespace cawpe
