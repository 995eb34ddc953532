#pragma once

#include "core/io/cells/column_typing.h"

namespace cawpe {

/// Collects the cells that a format's reader finds, within the limits, and makes them a table.
class TableBuilder {
public:
    TableBuilder(ReadOptions options, Progress progress)
        : m_options(std::move(options)), m_progress(std::move(progress))
    {
    }

    const ReadOptions& options() const { return m_options; }
    /// For the layout and notices. The decimal mark must be set before columns are added.
    Table& table() { return m_table; }
    void note(Notice::Level level, const QString& text) { m_table.notices.push_back({level, text}); }
    void setDecimalEvidence(DecimalEvidence evidence) { m_evidence = std::move(evidence); }
    int columnCount() const { return int(m_specs.size()); }
    const RawColumn& cells(int column) const { return m_columns[column]; }

    /// Returns its index. Rows that came before it have omitted it.
    int addColumn(ColumnSpec spec);
    /// Adds a column with no name, which is empty in the rows that came before it.
    void addEmptyColumn()
    {
        addColumn({});
        m_columns.back().padTo(m_table.rowCount(), {});
    }
    void startRow(int line);
    /// For formats in which every row has every column.
    void add(int column, std::string_view cell) { m_columns[column].add(cell); }
    /// For formats that may omit cells.
    void addSparse(int column, std::string_view cell);
    /// Throws RowWeightsError, which starts with `finding`, unless the options say to ignore weights.
    void refuseWeights(const QString& finding);
    /// Types the columns. `order`, if given, lists the indices of all columns in the order that the table has them.
    Table finish(std::vector<int> order = {});

private:
    void checkSize() const;
    void nameColumns(const std::vector<int>& order);

    ReadOptions m_options;
    Progress m_progress;
    Table m_table{.takesGuesses = true};
    DecimalEvidence m_evidence;
    std::vector<ColumnSpec> m_specs;
    std::vector<RawColumn> m_columns;
    int m_reservedRows = 0;
};

/// Throws InputError: "line 7 " and then `cause`.
[[noreturn]] void refuseLine(int line, const QString& cause);

} // namespace cawpe
