#include "core/support/text_table.h"

#include <QHash>
#include <QRegularExpression>

#include <algorithm>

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
    for (const QStringList& row : rows)
        text += "| " + joined(row, markdownCell, " | ") + " |\n";
    return text;
}

QString TextTable::toLatex() const
{
    QString text = "\\begin{tabular}{l" + QString("r").repeated(header.size() - 1) + "}\n\\toprule\n";
    text += joined(header, latexCell, " & ") + " \\\\\n\\midrule\n";
    for (const QStringList& row : rows)
        text += joined(row, latexCell, " & ") + " \\\\\n";
    return text + "\\bottomrule\n\\end{tabular}\n";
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
