#pragma once

#include <string>
#include <vector>

namespace cawpe {

struct ReadOptions;

/// A row of a delimited file or a sheet that is not wholly empty.
struct GridRow {
    int line;
    std::vector<std::string> cells;

    std::string_view at(std::size_t column) const
    {
        return column < cells.size() ? std::string_view(cells[column]) : std::string_view();
    }
    int filled() const;
};

/// Where the table lies among the first records.
struct GridLayout {
    /// The records before this one are titles.
    int top = 0;
    bool hasHeader = false;
    /// The top record was taken as the header on weak evidence.
    bool headerIsDoubtful = false;
    bool hasUnitsRow = false;
};

GridLayout findLayout(const std::vector<GridRow>& sample, const ReadOptions& options);

struct DecimalGuess {
    char mark = '.';
    /// A cell such as 1,234 that nothing in the sample explains, and its line.
    std::string ambiguous;
    int line = 0;
};

DecimalGuess guessDecimal(const std::vector<GridRow>& sample, char separator);
/// True for a number or a date, however it is written.
bool isValue(std::string_view cell);

} // namespace cawpe
