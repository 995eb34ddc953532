#pragma once

#include "core/evaluation/options/run_options.h"

namespace cawpe {

/// The options that a study, or one of its datasets, can set. A study has its own resamples and seed.
std::vector<RunOption> studyOptions();
/// An option's key in a study file: "first_line".
QString studyKey(const QString& optionName);

/// A study's options with a dataset's own in their place.
OptionValues overridden(OptionValues study, const OptionValues& dataset);
/// The choices that the options make, with no tables yet. The goal is accuracy unless they name another or give costs,
/// so that datasets are comparable. Throws InputError for a bad value.
RunSpec specOfOptions(const OptionValues& options);
/// The options that decide what the learners see, as text.
QByteArray dataOptionsText(const OptionValues& options);

} // namespace cawpe
