#pragma once

#include "core/evaluation/run_spec.h"

#include <functional>

namespace cawpe {

/// One choice about data, splits or goals, declared once. The command's option, the key in a study file and "Copy as
/// command" all come from it.
struct RunOption {
    enum Group { Reading = 1, Columns = 2, Splits = 4, Goals = 8 };
    static constexpr int AllGroups = Reading | Columns | Splits | Goals;

    /// As the command spells it, without the dashes in front. A study file has underscores for its dashes.
    QString name;
    /// Empty for a switch.
    QString valueName;
    QString help;
    /// Takes one value, which is empty for a switch. Throws InputError that completes "--name ...".
    std::function<void(RunSpec&, const QString& value)> apply;
    /// The values that make the spec's choice, with one empty text for a switch that is on. None for the default.
    std::function<QStringList(const RunSpec&)> values;
    /// The options that cannot be given with this one.
    QStringList excludes;
};

/// The values given for each option, by name.
using OptionValues = QMap<QString, QStringList>;

/// Those of some groups, joined by |.
std::vector<RunOption> runOptions(int groups = RunOption::AllGroups);
/// Throws InputError for a bad value, or for options that exclude each other.
RunSpec withOptions(RunSpec spec, const OptionValues& given);
/// The command's options that make the spec's choices. The words are not quoted for a shell.
QStringList commandWords(const RunSpec& spec, int groups = RunOption::AllGroups);

// For the declarations.

/// Commas separate the names, unless a backslash comes before one.
QStringList splitNames(const QString& list);
QString joinNames(QStringList names);
int wholeNumber(const QString& value, int min, int max);
double realNumber(const QString& value, double min, double max);
/// The value alone, or nothing if `isSet` is false.
QStringList valueIf(bool isSet, const QString& value = {});

std::vector<RunOption> readingOptions();
std::vector<RunOption> columnOptions();
std::vector<RunOption> rowOptions();
std::vector<RunOption> splitOptions();
std::vector<RunOption> goalOptions();

} // namespace cawpe
