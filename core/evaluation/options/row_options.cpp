#include "core/evaluation/options/run_options.h"

#include "core/support/text.h"

#include <climits>

namespace cawpe {
namespace {

constexpr int MostLinesInRange = 10'000'000;

/// Runs a parser, and puts its complaint in the form that RunOption::apply promises.
auto parsed(auto parse, const QString& value, const QString& complaint)
{
    try {
        return parse(value);
    } catch (const InputError&) {
        throw InputError(complaint);
    }
}

RunOption splitOption()
{
    return {
        .name = "split",
        .valueName = "HOW",
        .help = tr("What is held out together: auto, random, group:COLUMN, time or time:COLUMN."),
        .apply =
            [](RunSpec& spec, const QString& value) {
                spec.roles.split =
                    parsed(SplitChoice::fromText, value, tr("must be auto, random, group:COLUMN, time or time:COLUMN"));
            },
        .values =
            [](const RunSpec& spec) { return valueIf(spec.roles.split != SplitChoice(), spec.roles.split.toText()); }};
}

RunOption cutOption()
{
    const auto apply = [](RunSpec& spec, const QString& value) {
        spec.roles.repairs.cuts = parsed(cutsFromText, value, tr("must be numbers with commas between them"));
    };
    const auto values = [](const RunSpec& spec) {
        return valueIf(!spec.roles.repairs.cuts.empty(), cutsText(spec.roles.repairs.cuts));
    };
    return {.name = "cut",
            .valueName = "NUMBERS",
            .help = tr("Cut a numeric target into classes at these values."),
            .apply = apply,
            .values = values};
}

RunOption renameOption()
{
    const auto apply = [](RunSpec& spec, const QString& value) {
        const QStringList names = splitNames(value);
        if (names.size() < 2)
            throw InputError(tr("must list the old names and then the new one"));
        for (const QString& name : names.first(names.size() - 1))
            spec.roles.repairs.classNames[name] = names.last();
    };
    const auto values = [](const RunSpec& spec) {
        const QMap<QString, QString>& names = spec.roles.repairs.classNames;
        QStringList lists = names.values();
        lists.removeDuplicates();
        std::ranges::transform(lists, lists.begin(),
                               [&](const QString& name) { return joinNames(names.keys(name) << name); });
        return lists;
    };
    return {.name = "rename-classes",
            .valueName = "OLD,...,NEW",
            .help = tr("Rename a class, or merge several under one name. May be repeated."),
            .apply = apply,
            .values = values};
}

RunOption dropClassesOption()
{
    return {
        .name = "drop-classes",
        .valueName = "CLASSES",
        .help = tr("Leave out the rows of these classes."),
        .apply = [](RunSpec& spec, const QString& value) { spec.roles.repairs.droppedClasses += splitNames(value); },
        .values =
            [](const RunSpec& spec) {
                return valueIf(!spec.roles.repairs.droppedClasses.isEmpty(),
                               joinNames(spec.roles.repairs.droppedClasses));
            }};
}

RunOption whereOption()
{
    return {
        .name = "where",
        .valueName = "CONDITION",
        .help = tr("Use only the rows that meet this, such as age>=18 or site=north. May be repeated."),
        .apply =
            [](RunSpec& spec, const QString& value) {
                spec.roles.repairs.conditions
                    << parsed(Condition::fromText, value, tr("must be written like age>=18 or site=north")).toText();
            },
        .values = [](const RunSpec& spec) { return spec.roles.repairs.conditions; }};
}

RunOption dropLinesOption()
{
    const auto apply = [](RunSpec& spec, const QString& value) {
        std::vector<int>& lines = spec.roles.repairs.droppedLines;
        for (const QString& range : value.split(',')) {
            const int first = wholeNumber(range.section('-', 0, 0), 1, INT_MAX - 2 * MostLinesInRange);
            const int last =
                range.contains('-') ? wholeNumber(range.section('-', 1), first, first + MostLinesInRange) : first;
            for (int line = first; line <= last; ++line)
                lines.push_back(line);
        }
        std::ranges::sort(lines);
        lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
    };
    const auto values = [](const RunSpec& spec) {
        const std::vector<int>& lines = spec.roles.repairs.droppedLines;
        QStringList ranges;
        for (std::size_t i = 0; i < lines.size(); ++i) {
            if (i > 0 && lines[i] == lines[i - 1] + 1)
                ranges.last() = ranges.last().section('-', 0, 0) + '-' + asText(lines[i]);
            else
                ranges << asText(lines[i]);
        }
        return valueIf(!ranges.isEmpty(), ranges.join(','));
    };
    return {.name = "drop-lines",
            .valueName = "LINES",
            .help = tr("Leave out the rows on these lines, such as 5,20-31."),
            .apply = apply,
            .values = values};
}

} // namespace

std::vector<RunOption> rowOptions()
{
    return {splitOption(), cutOption(), renameOption(), dropClassesOption(), whereOption(), dropLinesOption()};
}

} // namespace cawpe
