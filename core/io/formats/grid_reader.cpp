#include "core/io/formats/grid_reader.h"

#include "core/data/spellings.h"
#include "core/io/formats/orange_header.h"
#include "core/io/formats/transposing.h"
#include "core/io/limits.h"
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

GridRow recordOf(int line, GridReader::Cells cells)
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
    if (line < m_builder.options().firstLine)
        return;
    if (isBlank(cells)) {
        if (cells.size() > 1)
            m_emptyLines.push_back(line);
    } else if (m_builder.options().transposed == true) {
        holdForTransposing(line, cells);
    } else {
        addRecord(line, cells);
    }
}

void GridReader::holdForTransposing(int line, Cells cells)
{
    m_heldWidth = std::max(m_heldWidth, cells.size());
    if (qint64(m_heldWidth) * std::ssize(m_held) > MostTransposedCells || m_held.size() == MostColumns)
        throw InputError(fill(tr("it has more than the limit of %1 rows or %2 cells for a table that is transposed."),
                              groupedNumber(MostColumns), groupedNumber(MostTransposedCells)));
    m_held.push_back(recordOf(line, cells));
}

void GridReader::addTransposed()
{
    const std::size_t width = usualWidth(m_held);
    const auto isTable = [&](const GridRow& record) { return 2 * std::size_t(record.filled()) > width; };
    if (m_builder.options().firstLine == 0 && std::ranges::any_of(m_held, isTable))
        m_held.erase(m_held.begin(), std::ranges::find_if(m_held, isTable));
    for (; width > 2 && m_held.size() > 1 && m_held.back().filled() == 1; m_held.pop_back())
        m_notesBelow.insert(m_notesBelow.begin(), m_held.back().line);
    std::erase_if(m_held, [&](const GridRow& record) {
        const bool lacksCorner = &record == m_held.data() && record.cells.size() + 1 == width;
        const bool isRagged = record.cells.size() != width && !lacksCorner && !rowsMayBeShort();
        if (isRagged)
            handleRagged(record.line, int(record.cells.size()), int(width));
        return isRagged;
    });
    m_builder.table().layout.isTransposed = true;
    m_emptyLines.clear();
    for (const GridRow& record : transposed(std::move(m_held))) {
        if (record.filled() > 0)
            addRecord(record.line, viewsOf(record));
    }
}

void GridReader::lookForSamplesInColumns()
{
    if (m_builder.options().transposed)
        return;
    if (namesColumnsOf(m_builder.options().conventions, m_sample))
        throw SamplesInColumns();
    const auto table = std::span(m_sample).subspan(findLayout(m_sample, m_builder.options()).top);
    m_mayHaveRowOfClasses = isLabelledMatrix(table);
    const auto holdsClasses = [&](const GridRow& record) { return isRowOfClasses(viewsOf(record), table[0].cells); };
    if (m_mayHaveRowOfClasses && std::ranges::any_of(table, holdsClasses))
        throw SamplesInColumns();
}

void GridReader::addRecord(int line, Cells cells)
{
    if (m_started)
        return addData(line, cells);
    if (cells.size() > MostColumns)
        refuseLine(line, fill(tr("has more than the limit of %1 columns."), groupedNumber(MostColumns)));
    m_sample.push_back(recordOf(line, cells));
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
    DecimalEvidence evidence{.isProven = guess.isProven};
    if (!guess.ambiguous.empty())
        evidence.doubt = fill(tr("The mark in %1 on line %2 could be a decimal mark or separate thousands. It was read "
                                 "as %3 (--decimal changes that)."),
                              fromUtf8(guess.ambiguous), guess.line,
                              exactNumber(writtenNumber(cleanText(guess.ambiguous), guess.mark)->value));
    m_builder.setDecimalEvidence(evidence);
}

void GridReader::noteTitles(int count)
{
    if (count > 0)
        m_builder.note(Notice::Level::Info,
                       fill(tr("Skipped %1 above the table, which starts on line %2."),
                            counted(count, tr("%1 title row"), tr("%1 title rows")), m_sample[count].line));
}

void GridReader::noteHeader(const GridLayout& grid)
{
    using enum Notice::Level;
    const auto lineOf = [&](int below) { return m_sample[grid.top + below].line; };
    noteTitles(grid.top);
    if (grid.headerIsDoubtful)
        m_builder.note(
            Warning,
            fill(tr("Line %1 was taken as the column names, though it holds numbers (--no-header changes that)."),
                 lineOf(0)));
    if (grid.hasUnitsRow)
        m_builder.note(Warning, fill(tr("Skipped line %1, which looks like a row of units."), lineOf(1)));
    if (grid.hasGroups)
        m_builder.note(
            Info, fill(tr("Lines %1 and %2 were joined into the column names (--first-line %2 takes only the second)."),
                       lineOf(0), lineOf(1)));
    if (grid.surveyRows > 0)
        m_builder.note(
            Info,
            fill(tr("Skipped the questions and identifiers that Qualtrics writes below the header, up to line %1."),
                 lineOf(grid.surveyRows)));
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
    const auto body = std::span(m_sample).subspan(grid.firstData());
    layout.hasHeader = grid.hasHeader;
    noteHeader(grid);

    std::vector<std::string> names = grid.hasHeader ? top.cells : std::vector<std::string>(usualWidth(body));
    if (grid.hasGroups)
        names = joinedNames(top, m_sample[grid.top + 1]);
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
    lookForSamplesInColumns();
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
    if (m_mayHaveRowOfClasses && isRowOfClasses(cells, m_header))
        throw SamplesInColumns();
    const bool isComment =
        cells[0].starts_with('#') && int(cells.size()) < m_builder.columnCount() && !rowsMayBeShort();
    if (isComment || (m_header.size() > 1 && std::ranges::equal(cells, m_header)))
        return m_skippedLines.push_back(line);
    if (m_footer.size() < MostFooterRecords && mayBeFooter(cells))
        return m_footer.push_back(recordOf(line, cells));
    for (const GridRow& record : m_footer)
        store(record.line, viewsOf(record));
    m_footer.clear();
    store(line, cells);
}

void GridReader::store(int line, Cells cells)
{
    const int count = int(cells.size());
    // A note beside a sheet's table gets a column, which prepare() leaves out.
    while (m_builder.columnCount() < count && m_builder.table().layout.format == Format::Workbook)
        m_builder.addEmptyColumn();
    const int width = m_builder.columnCount();
    if (count < width ? !rowsMayBeShort() : !isBlank(cells.subspan(width)))
        return handleRagged(line, count, width);
    m_builder.startRow(line);
    for (int column = 0; column < width; ++column)
        m_builder.add(column, column < count ? cells[column] : std::string_view());
}

void GridReader::handleRagged(int line, int count, int width)
{
    if (!m_builder.options().skipsRaggedLines)
        throw RaggedLineError(fill(m_header.empty() ? tr("line %1 has %2 where the other lines have %3.")
                                                    : tr("line %1 has %2 where the header has %3."),
                                   line, counted(count, tr("%1 field"), tr("%1 fields")), width));
    m_raggedLines.push_back(line);
}

void GridReader::noteSkippedRows()
{
    Table& table = m_builder.table();
    std::ranges::transform(m_footer, std::back_inserter(m_notesBelow), &GridRow::line);
    const auto note = [&](Notice::Level level, const QString& pattern, const std::vector<int>& lines) {
        table.skippedRows += int(lines.size());
        if (!lines.empty())
            m_builder.note(level, fill(pattern, linesText(lines)));
    };
    note(Notice::Level::Info, tr("Skipped comments or repeats of the header, on %1."), m_skippedLines);
    note(Notice::Level::Warning, tr("Skipped rows with too few or too many fields, on %1."), m_raggedLines);
    note(Notice::Level::Warning, tr("Skipped totals or notes below the table, on %1."), m_notesBelow);
    if (table.lines.empty())
        return;
    const auto isWithin = [&](int line) { return line > table.lines.front() && line < table.lines.back(); };
    if (table.layout.format == Format::Workbook) // A sheet does not store its empty rows.
        table.skippedRows += table.lines.back() - table.lines.front() + 1 - table.rowCount() -
                             int(std::ranges::count_if(m_skippedLines, isWithin));
    else
        table.skippedRows += int(std::ranges::count_if(m_emptyLines, isWithin));
}

Table GridReader::finish()
{
    if (!m_held.empty())
        addTransposed();
    if (!m_started && m_sample.empty())
        throw InputError(m_builder.options().firstLine > 0 ? tr("it has nothing from the given first line on.")
                                                           : tr("it is empty."));
    if (!m_started)
        start();
    noteSkippedRows();
    return m_builder.finish();
}

} // namespace cawpe
