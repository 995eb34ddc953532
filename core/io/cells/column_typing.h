#pragma once

#include "core/data/table.h"
#include "core/io/cells/number_cells.h"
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
    /// A word of the format's own for a missing cell.
    QString gapWord;
};

/// What the first lines of a text file show of its decimal mark.
struct DecimalEvidence {
    /// Some cell is a number under one mark only.
    bool isProven = false;
    /// What to say if no column settles the mark. Empty if it makes no difference.
    QString doubt;
};

/// Turns the raw columns of one table into typed ones, and says what it decided.
class ColumnTyper {
public:
    /// `table` has its lines and layout, and gains the columns and notices. Its decimal mark changes if one of `all`
    /// shows that the mark separates thousands.
    ColumnTyper(Table& table, const ReadOptions& options, DecimalEvidence evidence, const std::vector<RawColumn>& all);

    /// Throws InputError for a cell that contradicts the declared type.
    void add(ColumnSpec spec, RawColumn& raw);
    /// Adds the notices that span columns.
    void finish();

private:
    bool conventionsHold(std::size_t columns) const;
    std::optional<Notation> knownNotation(const ColumnSpec& spec) const;
    NumberCells readNumbers(const ColumnSpec& spec, const RawColumn& raw);
    ColumnPtr asNumbers(ColumnSpec& spec, RawColumn& raw);
    ColumnPtr acceptNumbers(ColumnSpec& spec, RawColumn& raw, NumberCells numbers);
    ColumnPtr asDates(const ColumnSpec& spec, RawColumn& raw);
    ColumnPtr asTimes(ColumnSpec& spec, RawColumn& raw);
    ColumnPtr asDeclaredDates(const ColumnSpec& spec, RawColumn& raw);
    ColumnPtr asListed(const ColumnSpec& spec, RawColumn& raw) const;
    void keepSpellingsOfNewRows(const ColumnSpec& spec, const RawColumn& raw);
    /// "3 in age, such as "ten" on line 7".
    QString examplesOf(const ColumnSpec& spec, const RawColumn& raw, const std::vector<int>& codes) const;
    int lineOf(const RawColumn& raw, int code) const { return m_table.lines[raw.firstRowOf(code)]; }
    [[noreturn]] void refuse(const ColumnSpec& spec, const RawColumn& raw, int code, const QString& expected) const;

    Table& m_table;
    const ReadOptions& m_options;
    DecimalEvidence m_evidence;
    bool m_followsConventions;
    qint64 m_infiniteCells = 0;
    QStringList m_withInfinities;
    QStringList m_withOtherDecimal;
    QStringList m_withThousands;
    QStringList m_withUnits;
    QStringList m_withMixedUnits;
    QStringList m_limits;
    QStringList m_dates;
    QStringList m_ambiguousDates;
    QStringList m_withConstantDay;
    QStringList m_times;
    QStringList m_strays;
    QStringList m_strayDates;
};

} // namespace cawpe
