#include "core/io/formats/table_builder.h"

#include "core/data/spellings.h"
#include "core/io/limits.h"
#include "core/support/matrix.h"
#include "core/support/text.h"

#include <QSet>

namespace cawpe {

void refuseLine(int line, const QString& cause)
{
    throw InputError(fill(tr("line %1 %2"), line, cause));
}

int TableBuilder::addColumn(ColumnSpec spec)
{
    if (columnCount() == MostColumns)
        throw InputError(fill(tr("it has more than the limit of %1 columns."), groupedNumber(MostColumns)));
    const bool mayBeNumbers =
        spec.reading == ColumnSpec::Reading::Infer || spec.reading == ColumnSpec::Reading::Numbers;
    const char decimal = m_table.layout.decimal ? m_table.layout.decimal : '.';
    m_columns.emplace_back(mayBeNumbers && !m_options.keepsSpellings ? decimal : '\0');
    m_specs.push_back(std::move(spec));
    checkSize();
    return columnCount() - 1;
}

void TableBuilder::checkSize() const
{
    const double fraction = m_progress.fraction();
    if (isHeadingPast(MostRows, m_table.rowCount(), fraction))
        throw InputError(fill(tr("it has more than the limit of %1 rows."), groupedNumber(MostRows)));
    if (isHeadingPast(MostCells, qint64(m_table.rowCount()) * columnCount(), fraction))
        throw InputError(
            fill(tr("it has more than the limit of %1 cells (rows times columns)."), groupedNumber(MostCells)));
}

void TableBuilder::startRow(int line)
{
    m_table.lines.push_back(line);
    checkSize();
    const double rows = m_table.rowCount();
    if (rows <= m_reservedRows || rows * columnCount() < 2e5)
        return;
    // Room that is never written costs no memory, whereas growing by steps leaves every smaller step behind.
    const double expected = 1.25 * rows / std::max(m_progress.fraction(), 1e-3);
    m_reservedRows = int(std::min(expected, double(std::min<qint64>(MostRows, MostCells / columnCount()))));
    m_table.lines.reserve(m_reservedRows);
    for (RawColumn& column : m_columns)
        column.reserve(m_reservedRows);
}

void TableBuilder::addSparse(int column, std::string_view cell)
{
    m_columns[column].padTo(m_table.rowCount() - 1, m_specs[column].omitted);
    m_columns[column].add(cell);
}

void TableBuilder::refuseWeights(const QString& finding)
{
    if (!m_options.ignoresWeights)
        throw RowWeightsError(fill(tr("%1, and the members cannot use row weights."), finding));
    note(Notice::Level::Warning, tr("The weights of rows are not used: every row counts once."));
}

void TableBuilder::nameColumns(const std::vector<int>& order)
{
    QSet<QString> taken;
    for (const ColumnSpec& spec : m_specs)
        taken << spec.name;
    QHash<QString, int> uses;
    QStringList renamed;
    for (int place = 0; place < int(order.size()); ++place) {
        ColumnSpec& spec = m_specs[order[place]];
        if (!spec.name.isEmpty() && ++uses[spec.name] == 1)
            continue;
        spec.marks.isUnnamed = spec.name.isEmpty();
        const QString base = spec.marks.isUnnamed ? fill("column %1", place + 1) : spec.name;
        spec.name = base;
        for (int number = std::max(2, uses[base]); taken.contains(spec.name); ++number)
            spec.name = fill("%1 (%2)", base, number);
        taken << spec.name;
        if (!spec.marks.isUnnamed)
            renamed << spec.name;
    }
    if (!renamed.isEmpty())
        note(Notice::Level::Info, fill(tr("Columns that repeat a name were renamed: %1."), listed(renamed)));
}

Table TableBuilder::finish(std::vector<int> order)
{
    if (order.empty())
        order = indices(columnCount());
    // A separator at the end of each line, or a margin in a sheet, is not a column.
    std::erase_if(order, [this](int column) {
        const RawColumn& raw = m_columns[column];
        return m_specs[column].name.isEmpty() && raw.spellingCount() == 1 && raw.spelling(0).empty() &&
               (m_table.layout.hasHeader || column == 0 || column == columnCount() - 1);
    });
    if (order.empty())
        throw InputError(tr("it holds no table."));
    nameColumns(order);
    ColumnTyper typer(m_table, m_options, m_evidence, m_columns);
    for (const int column : order) {
        throwIfStopped(m_progress.stopToken());
        m_columns[column].padTo(m_table.rowCount(), m_specs[column].omitted);
        typer.add(std::move(m_specs[column]), m_columns[column]);
    }
    typer.finish();
    return std::move(m_table);
}

} // namespace cawpe
