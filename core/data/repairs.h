#pragma once

#include "core/data/table.h"

#include <QMap>

namespace cawpe {

/// Small changes to a table's classes and rows. They are settings: the file and its table stay as they are.
struct Repairs {
    /// Cuts a numeric target into classes. Each of these values begins a class.
    std::vector<double> cuts;
    /// The new name of each class that is renamed. Classes with one name are one class.
    QMap<QString, QString> classNames;
    /// By their new names.
    QStringList droppedClasses;
    /// Only rows that meet every one of these are used. See Condition.
    QStringList conditions;
    /// The lines of the file that are left out, ascending.
    std::vector<int> droppedLines;

    bool operator==(const Repairs&) const = default;
};

/// A test of one column's cells, written as "age>=18", "site=north|south", "site!=east" or, for blank cells, "site=".
struct Condition {
    QString column;
    /// One of = != < <= > >=.
    QString comparison;
    QString value;

    /// Throws InputError.
    static Condition fromText(const QString& text);
    QString toText() const { return column + comparison + value; }
    /// For each of the cells. A missing cell is equal only to nothing. Throws InputError if the value does not suit.
    std::vector<bool> holdsFor(const ColumnPtr& cells) const;
};

/// The target's cells, cut into classes and renamed. Throws InputError if there are cuts but no numbers.
ColumnPtr repairedTarget(const ColumnPtr& cells, const Repairs& repairs);
/// Another file's table with the same repairs to its column `target`, if it has one. Dropped classes become missing.
Table withRepairedTarget(Table table, const QString& target, const Repairs& repairs);
/// The rows that the conditions and the dropped classes leave, before the target is repaired. Throws InputError.
std::vector<int> keptRows(const Table& table, const QString& target, const Repairs& repairs);
/// "50,70". Reading throws InputError.
std::vector<double> cutsFromText(const QString& text);
QString cutsText(const std::vector<double>& cuts);
/// The cuts that make `classes` classes of about equal size, or fewer if values are tied.
std::vector<double> evenCuts(const Column& cells, int classes);

} // namespace cawpe
