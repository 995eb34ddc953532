#pragma once

#include "core/io/formats/grid_layout.h"
#include "core/io/formats/table_builder.h"

#include <span>

namespace cawpe {

/// Finds the table in the rows of a delimited file or a sheet: below any titles, and above any totals and notes.
class GridReader {
public:
    using Cells = std::span<const std::string_view>;

    /// The builder's layout already has the format and the separator.
    explicit GridReader(TableBuilder& builder) : m_builder(builder) {}

    /// The cells are trimmed. This and finish() may throw SamplesInColumns.
    void add(int line, Cells cells);
    Table finish();

private:
    void addRecord(int line, Cells cells);
    void holdForTransposing(int line, Cells cells);
    void addTransposed();
    void start();
    void lookForSamplesInColumns();
    void noteHeader(const GridLayout& grid);
    /// Returns the number of the sample's records that are not data.
    int declareColumns();
    void chooseDecimal();
    void noteTitles(int count);
    void addData(int line, Cells cells);
    void store(int line, Cells cells);
    void handleRagged(int line, int count, int width);
    void noteSkippedRows();
    bool mayBeFooter(Cells cells) const;
    bool rowsMayBeShort() const;

    TableBuilder& m_builder;
    bool m_started = false;
    std::vector<GridRow> m_sample;
    std::size_t m_sampledCells = 0;
    std::vector<std::string> m_header;
    /// Totals and notes, unless more data follows them.
    std::vector<GridRow> m_footer;
    std::vector<int> m_skippedLines;
    std::vector<int> m_raggedLines;
    std::vector<int> m_notesBelow;
    /// The lines that have separators and nothing else.
    std::vector<int> m_emptyLines;
    /// Every record, if the table is to be transposed.
    std::vector<GridRow> m_held;
    std::size_t m_heldWidth = 0;
    bool m_mayHaveRowOfClasses = false;
};

} // namespace cawpe
