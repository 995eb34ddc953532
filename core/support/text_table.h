#pragma once

#include <QStringList>

#include <vector>

namespace cawpe {

/// Rows of text on their way out of the product. Every form keeps a user's text literal.
struct TextTable {
    QStringList header;
    std::vector<QStringList> rows;

    /// A cell that a spreadsheet would run as a formula gets a leading apostrophe. Numbers are left alone.
    QString toCsv() const;
    QString toMarkdown() const;
    /// A booktabs `tabular`.
    QString toLatex() const;
    /// Aligned columns, for a terminal.
    QString toPlainText() const;
};

/// One line of TextTable::toCsv, with its line end, for output too long to hold at once.
QString csvLine(const QStringList& cells);
/// `word` as one argument of a POSIX shell.
QString shellQuoted(const QString& word);

} // namespace cawpe
