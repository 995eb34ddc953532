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
    /// The header has a row of groups above its row of names.
    bool hasGroups = false;
    bool hasUnitsRow = false;
    /// The rows of questions and identifiers that Qualtrics writes below the header.
    int surveyRows = 0;

    int firstData() const { return top + hasHeader + hasGroups + hasUnitsRow + surveyRows; }
};

GridLayout findLayout(const std::vector<GridRow>& sample, const ReadOptions& options);
/// One name for each column of a header of two rows. A group's name is put before the name of each of its columns.
std::vector<std::string> joinedNames(const GridRow& groups, const GridRow& names);

struct DecimalGuess {
    char mark = '.';
    /// A cell such as 1,234 that nothing in the sample explains, and its line.
    std::string ambiguous;
    int line = 0;
    /// Some cell is a number under one mark only.
    bool isProven = false;
};

DecimalGuess guessDecimal(const std::vector<GridRow>& sample, char separator);
/// True for a number or a date, however it is written.
bool isValue(std::string_view cell);

} // namespace cawpe
