#include "core/evaluation/options/run_options.h"

#include "core/support/text.h"

#include <climits>

namespace cawpe {
namespace {

QStringList listWord(const QStringList& names)
{
    return valueIf(!names.isEmpty(), joinNames(names));
}

RunOption listOption(const QString& name, QStringList Roles::*field, const QString& help)
{
    return {name, "COLUMNS", help,
            [field](RunSpec& spec, const QString& value) { spec.roles.*field += splitNames(value); },
            [field](const RunSpec& spec) { return listWord(spec.roles.*field); }};
}

RunOption kindOption(const QString& name, ColumnKind kind, const QString& help)
{
    const auto apply = [kind](RunSpec& spec, const QString& value) {
        for (const QString& column : splitNames(value))
            spec.roles.kinds[column] = kind;
    };
    return {name, "COLUMNS", help, apply,
            [kind](const RunSpec& spec) { return listWord(spec.roles.kinds.keys(kind)); }};
}

RunOption roleFlagOption(const QString& name, bool Roles::*field, const QString& help)
{
    return {name,
            {},
            help,
            [field](RunSpec& spec, const QString&) { spec.roles.*field = true; },
            [field](const RunSpec& spec) { return valueIf(spec.roles.*field); }};
}

void addMissingCodes(RunSpec& spec, const QString& value)
{
    qsizetype at = 0;
    while (at < value.size() && value[at] != '=')
        at += value[at] == '\\' ? 2 : 1;
    const QStringList columns = splitNames(value.left(at));
    if (at >= value.size() || columns.isEmpty())
        throw InputError(tr("must be columns and their values, as in age=999"));
    for (const QString& column : columns)
        spec.roles.missingCodes[column] += splitNames(value.sliced(at + 1));
}

QStringList missingCodeWords(const RunSpec& spec)
{
    std::map<QString, QStringList> columnsWith;
    for (const auto& [column, codes] : spec.roles.missingCodes)
        columnsWith[joinNames(codes)] << column;
    QStringList words;
    for (const auto& [codes, columns] : columnsWith)
        words << joinNames(columns).replace('=', "\\=") + '=' + codes;
    return words;
}

} // namespace

std::vector<RunOption> columnOptions()
{
    return {
        {"target", "COLUMN", tr("The column to predict, by name or number."),
         [](RunSpec& spec, const QString& value) { spec.roles.target = value; },
         [](const RunSpec& spec) { return valueIf(!spec.roles.target.isEmpty(), spec.roles.target); }},
        listOption("ignore", &Roles::ignore, tr("Columns to leave out.")),
        listOption("use", &Roles::use, tr("Columns to keep that would be left out, such as a row number.")),
        kindOption("numeric", ColumnKind::Numeric, tr("Columns to read as numbers.")),
        kindOption("categorical", ColumnKind::Categorical, tr("Columns to read as categories.")),
        listOption("merge-case", &Roles::merge, tr("Columns in which Yes, yes and YES are one value.")),
        {"missing", "COLUMNS=VALUES", tr("The values that count as missing, in place of any that were guessed."),
         addMissingCodes, missingCodeWords},
        roleFlagOption("drop-duplicates", &Roles::dropDuplicates, tr("Leave out rows that repeat an earlier row.")),
        {"sample", "N", tr("Use a stratified sample of this many rows."),
         [](RunSpec& spec, const QString& value) { spec.roles.sampleRows = wholeNumber(value, 2, INT_MAX); },
         [](const RunSpec& spec) { return valueIf(spec.roles.sampleRows > 0, asText(spec.roles.sampleRows)); }},
        roleFlagOption("series", &Roles::series, tr("Each row is a time series.")),
    };
}

} // namespace cawpe
