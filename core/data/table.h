#pragma once

#include "core/data/column.h"

#include <map>
#include <optional>

namespace cawpe {

/// Something decided or found about the data. The Data page and `cawpe inspect` show these.
struct Notice {
    enum class Level { Info, Warning };
    /// The change of roles that the notice offers. See withFix().
    enum class Fix { None, Ignore, Use, AsCategorical, Merge, AsNumeric, SetMissing };

    Level level;
    QString text;
    Fix fix = Fix::None;
    QStringList columns;
    /// For SetMissing, the values that are to count as missing. There may be none.
    QStringList codes;
};

/// How a column writes its numbers, where a few cells alone would not show it.
struct Notation {
    /// A point or a comma.
    char decimal = '.';
    /// 12:30 is twelve and a half minutes, not half past twelve.
    bool startsWithMinutes = false;

    bool operator==(const Notation&) const = default;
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
    /// Set if it was read as numbers or times.
    std::optional<Notation> notation;
};

/// How a file was read.
struct FileLayout {
    enum class Format { Generated, Delimited, Workbook, Arff, Orange, Libsvm, Ts, Spss, Stata, Sas };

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
    /// The file has a column for each of the table's rows.
    bool isTransposed = false;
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
    /// By a column's name, its cells as the file spells them. See writtenText().
    std::map<QString, ColumnPtr> written;
    /// The rows below the header that were passed over: empty or ragged ones, comments, totals and notes.
    int skippedRows = 0;
    /// Whether prepare() makes the guesses of guesses/cells.h. Generated tables and those of format 1 projects take
    /// none.
    bool takesGuesses = false;

    int rowCount() const { return int(lines.size()); }
    int columnCount() const { return int(columns.size()); }
    ColumnMarks marksOf(int column) const { return marks.empty() ? ColumnMarks{} : marks[column]; }
    /// A cell as the file spells it, without outer spaces. That holds for codes such as 093100, +4477 and numbers of
    /// more than 15 digits in any table, and for every cell of one that was read with ReadOptions::keepsSpellings.
    QString writtenText(int column, int row) const
    {
        const auto found = written.find(columns[column]->name());
        const bool isKept = found != written.end() && !found->second->isMissing(row);
        return (isKept ? found->second : columns[column])->text(row);
    }
};

using TablePtr = std::shared_ptr<const Table>;

} // namespace cawpe
