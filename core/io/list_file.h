#pragma once

#include "core/support/progress.h"

#include <functional>
#include <vector>

namespace cawpe {

/// Rows on their way to a file. Cells are made as they are asked for, since there may be too many to hold as text.
struct List {
    /// One of the list's columns.
    struct Field {
        QString name;
        std::function<QString(int row)> text;
        /// Set if a spreadsheet is to hold the cells as numbers. Where it gives NaN, the text stands.
        std::function<double(int row)> number;
    };

    std::vector<Field> fields;
    /// What the fields are asked for, in the order of the list.
    std::vector<int> rows;
};

/// Gives `sink` the text a piece at a time.
void writeCsv(const List& list, const std::function<void(const QString&)>& sink, const Progress& progress = {});
/// A workbook if `path` ends in .xlsx, and otherwise CSV. Throws InputError if the list does not fit on a sheet.
void saveList(const QString& path, const List& list, const Progress& progress = {});

} // namespace cawpe
