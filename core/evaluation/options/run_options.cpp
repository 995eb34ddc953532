#include "core/evaluation/options/run_options.h"

#include "core/support/text.h"

namespace cawpe {

std::vector<RunOption> runOptions(int groups)
{
    std::vector<RunOption> options;
    for (const auto& [group, declared] : {std::pair(RunOption::Splits, &splitOptions),
                                          {RunOption::Goals, &goalOptions},
                                          {RunOption::Columns, &columnOptions},
                                          {RunOption::Columns, &rowOptions},
                                          {RunOption::Reading, &readingOptions}}) {
        if ((groups & group) != 0)
            std::ranges::move(declared(), std::back_inserter(options));
    }
    return options;
}

RunSpec withOptions(RunSpec spec, const OptionValues& given)
{
    for (const RunOption& option : runOptions()) {
        for (const QString& value : given.value(option.name)) {
            for (const QString& other : option.excludes) {
                if (given.contains(other))
                    throw InputError(fill(tr("Give --%1 or --%2, not both."), option.name, other));
            }
            try {
                option.apply(spec, value);
            } catch (const InputError& error) {
                throw InputError(fill(tr("--%1 %2, not \"%3\"."), option.name, error.message(), value));
            }
        }
    }
    return spec;
}

QStringList commandWords(const RunSpec& spec, int groups)
{
    QStringList words;
    for (const RunOption& option : runOptions(groups)) {
        for (const QString& value : option.values(spec))
            words << "--" + option.name << valueIf(!option.valueName.isEmpty(), value);
    }
    return words;
}

QStringList splitNames(const QString& list)
{
    QStringList names{QString()};
    for (int at = 0; at < list.size(); ++at) {
        if (list[at] == ',')
            names.emplaceBack();
        else
            names.last() += list[list[at] == '\\' && at + 1 < list.size() ? ++at : at];
    }
    std::ranges::transform(names, names.begin(), [](const QString& name) { return name.trimmed(); });
    names.removeAll(QString());
    return names;
}

QString joinNames(QStringList names)
{
    return names.replaceInStrings("\\", "\\\\").replaceInStrings(",", "\\,").join(',');
}

int wholeNumber(const QString& value, int min, int max)
{
    bool parsed = false;
    const int number = value.toInt(&parsed);
    if (!parsed || number < min || number > max)
        throw InputError(fill(tr("must be a whole number from %1 to %2"), min, max));
    return number;
}

double realNumber(const QString& value, double min, double max)
{
    bool parsed = false;
    const double number = value.toDouble(&parsed);
    if (!parsed || !(number >= min && number <= max))
        throw InputError(fill(tr("must be a number from %1 to %2"), min, max));
    return number;
}

QStringList valueIf(bool isSet, const QString& value)
{
    return isSet ? QStringList{value} : QStringList();
}

} // namespace cawpe
