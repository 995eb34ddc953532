#pragma once

#include "app/cli/command.h"
#include "core/study/analysis/score_table.h"

namespace cawpe {

Command compareCommand();
/// --rope and --control, which `study report` takes too.
QList<QCommandLineOption> comparisonOptions();
std::optional<double> ropeFrom(const Arguments& arguments);
/// Does all that `compare` does but draw, and returns the scores that it compared.
ScoreTable printComparison(const Arguments& arguments);

} // namespace cawpe
