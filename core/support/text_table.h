#pragma once

#include <QStringList>

#include <map>
#include <vector>

namespace cawpe {

/// What a paper adds to a cell. Markdown and LaTeX show it; CSV keeps to plain values.
struct CellAnnotation {
    /// Stands in place of the cell's text, if not empty.
    QString printed;
    /// Follows it after a ±, if not empty.
    QString spread;
    bool isBest = false;
};

/// What the user wants of a table.
struct TableChoices {
    /// Columns, by their headings. The first column names the rows, and always stays.
    QStringList leftOut;
    bool showsSpread = true;
    bool showsBest = true;
};

/// Rows of text on their way out of the product. Every form keeps a user's text literal.
struct TextTable {
    QStringList header;
    std::vector<QStringList> rows;
    /// By row and column.
    std::map<std::pair<int, int>, CellAnnotation> annotations;
    /// A sentence on what follows each ±.
    QString spreadNote;

    /// `merits` go with the first rows of the column, or with the row's cells after its name. The highest is the best,
    /// and so is any that reads the same.
    void markBestInColumn(int column, const std::vector<double>& merits);
    void markBestInRow(int row, const std::vector<double>& merits);
    bool hasSpread() const;
    bool hasBest() const;
    TextTable with(const TableChoices& choices) const;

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
