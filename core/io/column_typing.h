#pragma once

#include "core/data/table.h"
#include "core/io/raw_column.h"
#include "core/io/read_table.h"

namespace cawpe {

/// What a format says about a column before its cells are read.
struct ColumnSpec {
    enum class Reading {
        Infer,
        Numbers,
        Dates,
        Text,   ///< `categories` come first in the order, but others may occur.
        Listed, ///< Every cell is exactly one of `categories`, or empty.
    };

    QString name;
    Reading reading = Reading::Infer;
    QStringList categories;
    QString datePattern;
    ColumnMarks marks;
    /// What a sparse format means by leaving a cell out.
    std::string omitted;
};

/// Turns the raw columns of one table into typed ones, and says what it decided.
class ColumnTyper {
public:
    /// `table` has its lines and layout, and gains the columns and notices.
    ColumnTyper(Table& table, const ReadOptions& options) : m_table(table), m_options(options) {}

    /// Throws InputError for a cell that contradicts the declared type.
    void add(ColumnSpec spec, RawColumn& raw);
    /// Adds the notices that span columns.
    void finish();

private:
    struct Numbers;

    Numbers readNumbers(const RawColumn& raw, char decimal) const;
    ColumnPtr asNumbers(ColumnSpec& spec, RawColumn& raw);
    ColumnPtr acceptNumbers(ColumnSpec& spec, RawColumn& raw, Numbers numbers);
    ColumnPtr asDates(const ColumnSpec& spec, RawColumn& raw);
    ColumnPtr asDeclaredDates(const ColumnSpec& spec, RawColumn& raw);
    ColumnPtr asListed(const ColumnSpec& spec, RawColumn& raw) const;
    int lineOf(const RawColumn& raw, int code) const { return m_table.lines[raw.firstRowOf(code)]; }
    [[noreturn]] void refuse(const ColumnSpec& spec, const RawColumn& raw, int code, const QString& expected) const;

    Table& m_table;
    const ReadOptions& m_options;
    qint64 m_infiniteCells = 0;
    QStringList m_withInfinities;
    QStringList m_withOtherDecimal;
    QStringList m_withUnits;
    QStringList m_withMixedUnits;
    QStringList m_dates;
    QStringList m_ambiguousDates;
    QStringList m_strays;
};

} // namespace cawpe
