#include "core/support/text_table.h"

#include <QHash>
#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <functional>

namespace cawpe {
namespace {

bool holdsAny(const QString& text, QStringView letters)
{
    return std::ranges::any_of(text, [&](QChar letter) { return letters.contains(letter); });
}

/// A lone sign, a phone number or an amount such as -5,3 or -2 cm can call no function and name no cell.
bool isHarmless(const QString& signedText)
{
    static const QRegularExpression figures(R"(\A[+-]([-+\d\s.,:'()/%\p{Sc}]*|[\d.,]+([eE][+-]?\d+| ?[\p{L}°]+))\z)");
    return figures.match(signedText).hasMatch();
}

QString csvCell(QString cell)
{
    if (holdsAny(cell.trimmed().left(1), u"=+-@") && !isHarmless(cell.trimmed()))
        cell.prepend('\'');
    return holdsAny(cell, u",;\"\t\r\n") ? '"' + cell.replace('"', "\"\"") + '"' : cell;
}

QString markdownCell(const QString& cell)
{
    QString escaped;
    for (const QChar letter : cell.simplified()) {
        if (QStringView(u"\\`*_[]<>|&~$").contains(letter))
            escaped += '\\';
        escaped += letter;
    }
    return escaped;
}

QString latexCell(const QString& cell)
{
    // A bracket or star after the row break \\ would be read as its argument.
    static const QHash<QChar, QString> spelled{{'\\', "\\textbackslash{}"},
                                               {'~', "\\textasciitilde{}"},
                                               {'^', "\\textasciicircum{}"},
                                               {'<', "\\textless{}"},
                                               {'>', "\\textgreater{}"},
                                               {'|', "\\textbar{}"},
                                               {'[', "{[}"},
                                               {'*', "{*}"},
                                               {u'α', "$\\alpha$"},
                                               {u'∞', "$\\infty$"},
                                               {u'−', "$-$"},
                                               {u'±', "$\\pm$"}};
    QString escaped;
    for (const QChar letter : cell.simplified()) {
        if (QStringView(u"&%$#_{}").contains(letter))
            escaped += '\\';
        escaped += spelled.value(letter, letter);
    }
    return escaped;
}

/// A line break would split the row, and a terminal would act on an escape code.
QString terminalCell(QString cell)
{
    std::ranges::replace_if(
        cell, [](QChar letter) { return letter.category() == QChar::Other_Control; }, u' ');
    return cell;
}

QString joined(QStringList cells, QString (*escape)(const QString&), const QString& separator)
{
    std::ranges::transform(cells, cells.begin(), escape);
    return cells.join(separator);
}

/// The row as a paper has it. `bold` is a pattern with a %1.
QString annotatedRow(const TextTable& table, int row, QString (*escape)(const QString&), const QString& bold,
                     const QString& separator)
{
    QStringList cells = table.rows[row];
    for (int column = 0; column < cells.size(); ++column) {
        const auto found = table.annotations.find({row, column});
        const CellAnnotation annotation = found == table.annotations.end() ? CellAnnotation() : found->second;
        QString& cell = cells[column];
        cell = escape(annotation.printed.isEmpty() ? cell : annotation.printed);
        if (annotation.isBest)
            cell = bold.arg(cell);
        if (!annotation.spread.isEmpty())
            cell += ' ' + escape("± " + annotation.spread);
    }
    return cells.join(separator);
}

void markBestCells(TextTable& table, const std::vector<double>& merits,
                   const std::function<std::pair<int, int>(int)>& placeOf)
{
    const auto best =
        std::ranges::max_element(merits, {}, [](double merit) { return std::isnan(merit) ? -HUGE_VAL : merit; });
    if (merits.size() < 2 || std::isnan(*best))
        return;
    const auto textAt = [&](int i) { return table.rows[placeOf(i).first][placeOf(i).second]; };
    for (int i = 0; i < std::ssize(merits); ++i) {
        if (textAt(i) == textAt(int(best - merits.begin())))
            table.annotations[placeOf(i)].isBest = true;
    }
}

} // namespace

QString csvLine(const QStringList& cells)
{
    return joined(
               cells, [](const QString& cell) { return csvCell(cell); }, ",") +
           '\n';
}

QString shellQuoted(const QString& word)
{
    const bool plain = !word.isEmpty() && std::ranges::all_of(word, [](QChar letter) {
        return (letter.isLetterOrNumber() && letter.unicode() < 128) || QStringView(u"_-.,/:=+").contains(letter);
    });
    return plain ? word : '\'' + QString(word).replace('\'', "'\\''") + '\'';
}

void TextTable::markBestInColumn(int column, const std::vector<double>& merits)
{
    markBestCells(*this, merits, [column](int i) { return std::pair(i, column); });
}

void TextTable::markBestInRow(int row, const std::vector<double>& merits)
{
    markBestCells(*this, merits, [row](int i) { return std::pair(row, i + 1); });
}

bool TextTable::hasSpread() const
{
    return std::ranges::any_of(annotations, [](const auto& entry) { return !entry.second.spread.isEmpty(); });
}

bool TextTable::hasBest() const
{
    return std::ranges::any_of(annotations, [](const auto& entry) { return entry.second.isBest; });
}

TextTable TextTable::with(const TableChoices& choices) const
{
    TextTable chosen{.rows = std::vector<QStringList>(rows.size()), .spreadNote = spreadNote};
    for (int column = 0; column < header.size(); ++column) {
        if (column > 0 && choices.leftOut.contains(header[column]))
            continue;
        for (int row = 0; row < std::ssize(rows); ++row) {
            chosen.rows[row] << rows[row].value(column);
            if (const auto found = annotations.find({row, column}); found != annotations.end())
                chosen.annotations[{row, int(chosen.header.size())}] = {
                    .printed = found->second.printed,
                    .spread = choices.showsSpread ? found->second.spread : QString(),
                    .isBest = choices.showsBest && found->second.isBest};
        }
        chosen.header << header[column];
    }
    return chosen;
}

QString TextTable::toCsv() const
{
    QString text = csvLine(header);
    for (const QStringList& row : rows)
        text += csvLine(row);
    return text;
}

QString TextTable::toMarkdown() const
{
    QString text =
        "| " + joined(header, markdownCell, " | ") + " |\n|" + QString("---|").repeated(header.size()) + '\n';
    for (int row = 0; row < std::ssize(rows); ++row)
        text += "| " + annotatedRow(*this, row, markdownCell, "**%1**", " | ") + " |\n";
    return hasSpread() ? text + '\n' + markdownCell(spreadNote) + '\n' : text;
}

QString TextTable::toLatex() const
{
    QString text = "\\begin{tabular}{l" + QString("r").repeated(header.size() - 1) + "}\n\\toprule\n";
    text += joined(header, latexCell, " & ") + " \\\\\n\\midrule\n";
    for (int row = 0; row < std::ssize(rows); ++row)
        text += annotatedRow(*this, row, latexCell, "\\textbf{%1}", " & ") + " \\\\\n";
    text += "\\bottomrule\n\\end{tabular}\n";
    return hasSpread() ? text + "% " + latexCell(spreadNote) + '\n' : text;
}

QString TextTable::toPlainText() const
{
    std::vector<QStringList> lines{header};
    lines.insert(lines.end(), rows.begin(), rows.end());
    std::vector<qsizetype> widths(header.size());
    for (const QStringList& line : lines) {
        for (int c = 0; c < header.size(); ++c)
            widths[c] = std::max(widths[c], line.value(c).size());
    }
    QString text;
    for (const QStringList& line : lines) {
        for (int c = 0; c < header.size(); ++c)
            text += terminalCell(line.value(c)).leftJustified(widths[c] + 2);
        while (text.endsWith(' '))
            text.chop(1);
        text += '\n';
    }
    return text;
}

} // namespace cawpe
