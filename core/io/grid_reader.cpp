#include "core/io/grid_reader.h"

#include "core/data/spellings.h"
#include "core/io/limits.h"
#include "core/io/orange_header.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

using Format = FileLayout::Format;

constexpr std::size_t MostSampledRecords = 100;
constexpr std::size_t FewestSampledRecords = 12;
constexpr std::size_t MostSampledCells = 20000;
constexpr std::size_t MostFooterRecords = 20;

bool isBlank(GridReader::Cells cells)
{
    return std::ranges::all_of(cells, &std::string_view::empty);
}

GridRow winLossOf(int line, GridReader::Cells cells)
{
    return {line, {cells.begin(), cells.end()}};
}

std::vector<std::string_view> viewsOf(const GridRow& record)
{
    return {record.cells.begin(), record.cells.end()};
}

QString linesText(const std::vector<int>& lines)
{
    QStringList numbers;
    for (const int line : lines)
        numbers << QString::number(line);
    return fill(lines.size() == 1 ? tr("line %1") : tr("lines %1"), listed(numbers));
}

bool isTotalsWord(std::string_view cell)
{
    if (cell.size() < 3 || cell.size() > 12 || std::string_view("TtSsGg").find(cell[0]) == cell.npos)
        return false;
    if (cell.back() == ':')
        cell.remove_suffix(1);
    return std::ranges::any_of(std::array{"total", "totals", "sum", "grand total"}, [&](const char* word) {
        return QLatin1String(cell.data(), qsizetype(cell.size())).compare(QLatin1String(word), Qt::CaseInsensitive) ==
               0;
    });
}

std::size_t usualWidth(std::span<const GridRow> records)
{
    std::vector<std::size_t> widths;
    for (const GridRow& record : records)
        widths.push_back(record.cells.size());
    std::ranges::sort(widths);
    return widths.empty() ? 0 : widths[widths.size() / 2];
}

/// R writes no name for the column of row names.
bool lacksNameOfRowNames(const GridRow& header, std::span<const GridRow> body)
{
    return body.size() > 1 &&
           std::ranges::all_of(body,
                               [&](const GridRow& record) { return record.cells.size() == header.cells.size() + 1; }) &&
           std::ranges::any_of(body, [](const GridRow& record) { return !record.cells.back().empty(); });
}

} // namespace

bool GridReader::rowsMayBeShort() const
{
    return m_builder.table().layout.format != Format::Delimited;
}

void GridReader::add(int line, Cells cells)
{
    if (isBlank(cells) || line < m_builder.options().firstLine)
        return;
    if (m_started)
        return addData(line, cells);
    if (cells.size() > MostColumns)
        refuseLine(line, fill(tr("has more than the limit of %1 columns."), groupedNumber(MostColumns)));
    m_sample.push_back(winLossOf(line, cells));
    m_sampledCells += cells.size();
    if (m_sample.size() >= (m_sampledCells < MostSampledCells ? MostSampledRecords : FewestSampledRecords))
        start();
}

void GridReader::chooseDecimal()
{
    FileLayout& layout = m_builder.table().layout;
    if (layout.format == Format::Workbook)
        return;
    layout.decimal = m_builder.options().decimal;
    if (layout.decimal)
        return;
    const DecimalGuess guess = guessDecimal(m_sample, layout.separator);
    layout.decimal = guess.mark;
    if (!guess.ambiguous.empty())
        m_builder.note(
            Notice::Level::Warning,
            fill(tr("The mark in %1 on line %2 could be a decimal mark or separate thousands. It was read as "
                    "%3 (--decimal changes that)."),
                 fromUtf8(guess.ambiguous), guess.line,
                 exactNumber(writtenNumber(cleanText(guess.ambiguous), guess.mark)->value)));
}

void GridReader::noteTitles(int count)
{
    if (count > 0)
        m_builder.note(Notice::Level::Info,
                       fill(tr("Skipped %1 above the table, which starts on line %2."),
                            counted(count, tr("%1 title row"), tr("%1 title rows")), m_sample[count].line));
}

int GridReader::declareColumns()
{
    FileLayout& layout = m_builder.table().layout;
    if (const auto orange = m_builder.options().header == false
                                ? std::nullopt
                                : readOrangeHeader(m_sample, layout.format == Format::Orange)) {
        layout.format = layout.format == Format::Workbook ? layout.format : Format::Orange;
        for (const ColumnSpec& spec : orange->columns)
            m_builder.addColumn(spec);
        noteTitles(orange->titles);
        return orange->records;
    }
    if (layout.format == Format::Orange)
        layout.format = Format::Delimited;

    const GridLayout grid = findLayout(m_sample, m_builder.options());
    const GridRow& top = m_sample[grid.top];
    const auto body = std::span(m_sample).subspan(grid.top + grid.hasHeader + grid.hasUnitsRow);
    layout.hasHeader = grid.hasHeader;
    noteTitles(grid.top);
    if (grid.headerIsDoubtful)
        m_builder.note(
            Notice::Level::Warning,
            fill(tr("Line %1 was taken as the column names, though it holds numbers (--no-header changes that)."),
                 top.line));
    if (grid.hasUnitsRow)
        m_builder.note(Notice::Level::Warning,
                       fill(tr("Skipped line %1, which looks like a row of units."), m_sample[grid.top + 1].line));

    std::vector<std::string> names = grid.hasHeader ? top.cells : std::vector<std::string>(usualWidth(body));
    if (grid.hasHeader) {
        m_header = names;
        if (names[0].starts_with("# ")) // NumPy writes its header as a comment.
            names[0].erase(0, 2);
        if (!rowsMayBeShort() && lacksNameOfRowNames(top, body)) {
            names.emplace(names.begin());
            m_builder.note(Notice::Level::Info,
                           tr("The header is one name short, so the first column was taken as the one with no name."));
        }
        while (names.back().empty() && names.size() > usualWidth(body) && names.size() > 1)
            names.pop_back();
    }
    for (const GridRow& record : body)
        names.resize(std::max(names.size(), rowsMayBeShort() ? record.cells.size() : 0));
    for (const std::string& name : names)
        m_builder.addColumn({cleanText(name).simplified()});
    return int(m_sample.size() - body.size());
}

void GridReader::start()
{
    m_started = true;
    chooseDecimal();
    const int headRecords = declareColumns();
    for (const GridRow& record : std::span(m_sample).subspan(headRecords))
        addData(record.line, viewsOf(record));
    m_sample.clear();
}

bool GridReader::mayBeFooter(Cells cells) const
{
    const RawColumn& first = m_builder.cells(0);
    if (isTotalsWord(cells[0])) {
        for (int code = 0; code < first.spellingCount(); ++code) {
            if (first.spelling(code) == cells[0])
                return false;
        }
        return true;
    }
    const bool isAlone = m_builder.columnCount() > (cells.size() == 1 ? 1 : 2) && isBlank(cells.subspan(1));
    return isAlone && !isValue(cells[0]) && (cells[0].find(' ') != cells[0].npos || cells[0].starts_with("```"));
}

void GridReader::addData(int line, Cells cells)
{
    const bool isComment =
        cells[0].starts_with('#') && int(cells.size()) < m_builder.columnCount() && !rowsMayBeShort();
    if (isComment || (m_header.size() > 1 && std::ranges::equal(cells, m_header)))
        return m_skippedLines.push_back(line);
    if (m_footer.size() < MostFooterRecords && mayBeFooter(cells))
        return m_footer.push_back(winLossOf(line, cells));
    for (const GridRow& record : m_footer)
        store(record.line, viewsOf(record));
    m_footer.clear();
    store(line, cells);
}

void GridReader::store(int line, Cells cells)
{
    const int width = m_builder.columnCount();
    const int count = int(cells.size());
    if (count < width ? !rowsMayBeShort() : !isBlank(cells.subspan(width)))
        refuseLine(line, fill(m_builder.table().layout.hasHeader ? tr("has %1 where the header has %2.")
                                                                 : tr("has %1 where the other lines have %2."),
                              counted(count, tr("%1 field"), tr("%1 fields")), width));
    m_builder.startRow(line);
    for (int column = 0; column < width; ++column)
        m_builder.add(column, column < count ? cells[column] : std::string_view());
}

Table GridReader::finish()
{
    if (!m_started && m_sample.empty())
        throw InputError(m_builder.options().firstLine > 0 ? tr("it has nothing from the given first line on.")
                                                           : tr("it is empty."));
    if (!m_started)
        start();
    if (!m_skippedLines.empty())
        m_builder.note(Notice::Level::Info,
                       fill(tr("Skipped comments or repeats of the header, on %1."), linesText(m_skippedLines)));
    if (!m_footer.empty()) {
        std::vector<int> lines(m_footer.size());
        std::ranges::transform(m_footer, lines.begin(), &GridRow::line);
        m_builder.note(Notice::Level::Warning,
                       fill(tr("Skipped totals or notes below the table, on %1."), linesText(lines)));
    }
    return m_builder.finish();
}

} // namespace cawpe
