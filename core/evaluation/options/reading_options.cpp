#include "core/evaluation/options/run_options.h"

#include "core/support/text.h"

#include <climits>

namespace cawpe {
namespace {

char characterFrom(const QString& text)
{
    static const QMap<QString, char> named{{"tab", '\t'},      {"\\t", '\t'}, {"space", ' '}, {"comma", ','},
                                           {"semicolon", ';'}, {"bar", '|'},  {"point", '.'}};
    if (named.contains(text))
        return named[text];
    if (text.size() != 1 || text[0].unicode() > '~' || text[0] == '"' || text[0].isLetterOrNumber())
        throw InputError(tr("must be one punctuation mark, tab or space"));
    return text[0].toLatin1();
}

QStringList characterWord(char character)
{
    return valueIf(character != 0, character == '\t' ? "tab" : character == ' ' ? "space" : QString(QChar(character)));
}

RunOption textOption(const QString& name, QString ReadOptions::*field, const QString& help)
{
    return {name, "NAME", help, [field](RunSpec& spec, const QString& value) { spec.source.options.*field = value; },
            [field](const RunSpec& spec) {
                return valueIf(!(spec.source.options.*field).isEmpty(), spec.source.options.*field);
            }};
}

/// A switch that sets a flag to `value`.
template <typename Flag>
RunOption readingFlagOption(const QString& name, Flag ReadOptions::*field, bool value, const QString& help,
                            const QStringList& excludes = {})
{
    return {name,
            {},
            help,
            [=](RunSpec& spec, const QString&) { spec.source.options.*field = value; },
            [=](const RunSpec& spec) { return valueIf(spec.source.options.*field == value); },
            excludes};
}

void setDecimal(RunSpec& spec, const QString& value)
{
    if (!QStringList{".", ",", "point", "comma"}.contains(value))
        throw InputError(tr("must be a point or a comma"));
    spec.source.options.decimal = characterFrom(value);
}

void setDateOrder(RunSpec& spec, const QString& value)
{
    if (value != "day-first" && value != "month-first")
        throw InputError(tr("must be day-first or month-first"));
    spec.source.options.dayFirst = value == "day-first";
}

QStringList dateOrder(const RunSpec& spec)
{
    const std::optional<bool> dayFirst = spec.source.options.dayFirst;
    return valueIf(dayFirst.has_value(), dayFirst == true ? "day-first" : "month-first");
}

} // namespace

std::vector<RunOption> readingOptions()
{
    return {
        {"separator", "C", tr("What separates the cells: a character, tab or space."),
         [](RunSpec& spec, const QString& value) { spec.source.options.separator = characterFrom(value); },
         [](const RunSpec& spec) { return characterWord(spec.source.options.separator); }},
        {"decimal", "C", tr("The decimal mark: a point or a comma."), setDecimal,
         [](const RunSpec& spec) { return characterWord(spec.source.options.decimal); }},
        textOption("encoding", &ReadOptions::encoding, tr("For text that is not Unicode, such as windows-1252.")),
        readingFlagOption("header", &ReadOptions::header, true, tr("The first row holds the names of the columns."),
                          {"no-header"}),
        readingFlagOption("no-header", &ReadOptions::header, false, tr("The first row is data.")),
        {"first-line", "N", tr("The line on which the table starts."),
         [](RunSpec& spec, const QString& value) { spec.source.options.firstLine = wholeNumber(value, 1, INT_MAX); },
         [](const RunSpec& spec) {
             return valueIf(spec.source.options.firstLine > 0, asText(spec.source.options.firstLine));
         }},
        textOption("sheet", &ReadOptions::sheet, tr("The sheet of a workbook.")),
        {"dates", "ORDER", tr("How to read 01/02/2024: day-first or month-first."), setDateOrder, dateOrder},
        readingFlagOption("transpose", &ReadOptions::transposed, true, tr("Each column of the file is a sample."),
                          {"no-transpose"}),
        readingFlagOption("no-transpose", &ReadOptions::transposed, false, tr("Each row of the file is a sample.")),
        readingFlagOption("skip-ragged", &ReadOptions::skipsRaggedLines, true,
                          tr("Leave out lines with too few or too many fields.")),
        readingFlagOption("ignore-weights", &ReadOptions::ignoresWeights, true,
                          tr("Count every row once, though the file gives them weights.")),
    };
}

} // namespace cawpe
