#pragma once

#include "core/data/table.h"

namespace cawpe {

/// The guesses about what a table's cells mean. None looks at the target, and each notice offers to overrule its guess.
class CellGuesses {
public:
    /// It guesses nothing for series, for columns whose type the file declares, or if the table takes no guesses.
    CellGuesses(const Table& table, bool isSeries);

    /// True if NA is a code like the column's others, as among EU and APAC, and not a gap.
    bool keepsNa(int column);
    /// A column of a tick or nothing has two categories.
    ColumnPtr withBlanksCounted(int column, const ColumnPtr& cells);
    /// Codes such as 999 and -9999 that lie far from all other values are missing.
    ColumnPtr withoutCodes(int column, const ColumnPtr& cells);
    void report(std::vector<Notice>& notices) const;

private:
    bool isOpen(int column) const { return m_isOn && !m_table.marksOf(column).isDeclared; }

    const Table& m_table;
    bool m_isOn;
    QStringList m_withNa;
    QStringList m_withTicks;
    QStringList m_withCodes;
    QStringList m_codes;
};

/// The weekday, month and time of day of a column of dates, where there are enough rows and time to learn from them.
std::vector<ColumnPtr> guessDateParts(const Column& dates, std::vector<Notice>& notices);

} // namespace cawpe
