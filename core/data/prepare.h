#pragma once

#include "core/data/dataset.h"
#include "core/data/repairs.h"
#include "core/data/split_choice.h"
#include "core/data/table.h"

#include <QMap>

namespace cawpe {

inline constexpr int MostClasses = 1000;

/// The user's choices about a table's columns and rows. What is not set takes a safe default.
/// A column is given by its name or by its number, from 1.
struct Roles {
    QString target;
    QStringList ignore;
    /// Columns to keep as features that would be left out by default.
    QStringList use;
    QMap<QString, ColumnKind> kinds;
    bool dropDuplicates = false;
    /// Above 0, a stratified sample of about this many rows stands in for the table.
    int sampleRows = 0;
    /// Declares each row a series. Formats that hold series need no such word.
    bool series = false;
    /// Columns in which values that differ only in case are one.
    QStringList merge;
    /// For a column, the values that count as missing, in place of any that were guessed. There may be none.
    std::map<QString, QStringList> missingCodes;
    SplitChoice split;
    Repairs repairs;

    bool operator==(const Roles&) const = default;
};

enum class Role { Feature, Target, Ignored };

struct PreparedColumn {
    /// Every row of the table, with the type that the column is used as.
    ColumnPtr cells;
    Role role = Role::Feature;
};

struct Prepared {
    /// Null if nothing can be trained on the table. `refusal` then says why.
    DatasetPtr dataset;
    QString refusal;
    QString target;
    /// The columns that would do as a target.
    QStringList targetCandidates;
    /// The table's notices, then those of preparing it.
    std::vector<Notice> notices;
    /// Why the target may be the wrong one. Empty if there is no doubt.
    QString targetDoubt;
    /// One for each of the table's, also after a refusal.
    std::vector<PreparedColumn> columns;
    /// The classes that occur, also if there is only one. None for a continuous target.
    QStringList classes;
    /// The table's rows that are in use. They are the dataset's first rows.
    std::vector<int> tableRows;
    /// What is held out together. It is never Auto once there is a dataset.
    SplitChoice split;
    /// What was found about subjects, time and copies, and what the score then means. Empty for an ordinary table.
    QString splitText;
    /// The dataset's rows, from a test file, that repeat a training row or a training subject. Ascending.
    std::vector<int> repeatedTestRows;

    QStringList namesWith(Role role) const;
};

/// Gives columns their roles. A `test` table's rows follow the others, as Dataset::givenTrainRows describes.
/// Whatever is wrong with the tables or the roles becomes the refusal, not an exception.
Prepared prepare(const Table& table, const Roles& roles = {}, const Table* test = nullptr);
/// Throws InputError if the roles name a column that the table lacks.
void checkRoles(const Table& table, const Roles& roles);
/// The roles for the same file after it was read again, without those of columns and lines that are gone or changed.
Roles carriedOver(Roles roles, const Table& before, const Table& after);
Roles withRole(Roles roles, const QString& column, Role role);
Roles withFix(Roles roles, const Notice& notice);
/// Generated data as a table that prepare() turns back into the same dataset.
TablePtr tableOf(const Dataset& data);

} // namespace cawpe
