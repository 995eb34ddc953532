#pragma once

#include "core/data/column.h"
#include <optional>

namespace cawpe {

/// Something decided or found about the data. The Data page and `cawpe inspect` show these.
struct Notice {
    enum class Level { Info, Warning };
    /// The change of roles that the notice offers. See withFix().
    enum class Fix { None, Ignore, Use, AsCategorical, DropDuplicates, Merge };

    Level level;
    QString text;
    Fix fix = Fix::None;
    QStringList columns;
};

/// What a file says about a column, beyond its cells.
struct ColumnMarks {
    bool isTarget = false;
    bool isIgnored = false;
    /// Its type was declared, not inferred from its cells.
    bool isDeclared = false;
    /// Its name was made up by the reader.
    bool isUnnamed = false;
    /// Some ways in which its cells spell one number, such as 1, 1.0 and 01.
    QStringList sameNumber;
};

/// How a file was read.
struct FileLayout {
    enum class Format { Generated, Delimited, Workbook, Arff, Orange, Libsvm, Ts };

    Format format = Format::Generated;
    /// As in ReadOptions, or 0 where the format has no such choice.
    char separator = 0;
    char decimal = 0;
    bool hasHeader = true;
    /// Some dates, such as 01/02/2024, could have the day or the month first.
    bool hasAmbiguousDates = false;
    QStringList sheets;
    QString sheet;
    /// The order of day and month, if some dates showed it or the user chose it.
    std::optional<bool> dayFirst;
};

/// A file's cells, typed, before any column has a role.
struct Table {
    /// The file's name, without its folder.
    QString name;
    /// Their names are distinct.
    std::vector<ColumnPtr> columns;
    /// Each row's line in the file, from 1.
    std::vector<int> lines;
    std::vector<Notice> notices;
    /// One for each column, or none.
    std::vector<ColumnMarks> marks;
    FileLayout layout;
    /// Above 0 if the format holds series. The channels lie end to end, each padded with missing cells to one length.
    int seriesChannels = 0;
    /// The words, such as NA, that stand for a gap in this file's numeric columns.
    QStringList gapWords;
    /// The text of pasted cells, which have no file to be read from again.
    QString pastedText;

    int rowCount() const { return int(lines.size()); }
    int columnCount() const { return int(columns.size()); }
    ColumnMarks marksOf(int column) const { return marks.empty() ? ColumnMarks{} : marks[column]; }
};

using TablePtr = std::shared_ptr<const Table>;

} // namespace cawpe
