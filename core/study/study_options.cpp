#include "core/study/study_options.h"

#include "core/support/text.h"

#include <QRegularExpression>

namespace cawpe {
namespace {

constexpr int DataGroups = RunOption::Reading | RunOption::Columns;

/// A study file lists names and numbers one by one, where the command has commas between them.
QStringList commandValues(const RunOption& option, const QStringList& values)
{
    if (option.valueName == "COLUMNS" || option.valueName == "CLASSES")
        return {joinNames(values)};
    return option.valueName == "NUMBERS" || option.valueName == "LINES" ? QStringList{values.join(',')} : values;
}

QString withStudyKeys(QString message)
{
    for (const RunOption& option : studyOptions())
        message.replace(QRegularExpression("--" + option.name + "(?![\\w-])"), '"' + studyKey(option.name) + '"');
    return message;
}

} // namespace

std::vector<RunOption> studyOptions()
{
    return runOptions(DataGroups | RunOption::Goals);
}

QString studyKey(const QString& optionName)
{
    return QString(optionName).replace('-', '_');
}

OptionValues overridden(OptionValues study, const OptionValues& dataset)
{
    for (const RunOption& option : studyOptions()) {
        for (const QString& other : option.excludes) {
            if (dataset.contains(option.name) || dataset.contains(other)) {
                study.remove(option.name);
                study.remove(other);
            }
        }
    }
    study.insert(dataset);
    return study;
}

RunSpec specOfOptions(const OptionValues& options)
{
    OptionValues given;
    for (const RunOption& option : studyOptions()) {
        if (const QStringList values = options.value(option.name); !values.isEmpty())
            given[option.name] = commandValues(option, values);
    }
    if (!given.contains("goal"))
        given["goal"] << metricId(given.contains("cost") ? Metric::Cost : Metric::Accuracy);
    try {
        return withOptions({}, given);
    } catch (const InputError& error) {
        throw InputError(withStudyKeys(error.message()));
    }
}

QByteArray dataOptionsText(const OptionValues& options)
{
    return commandWords(specOfOptions(options), DataGroups).join('\n').toUtf8();
}

} // namespace cawpe
