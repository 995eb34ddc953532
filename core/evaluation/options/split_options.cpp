#include "core/evaluation/options/run_options.h"

#include "core/support/text.h"

#include <climits>

namespace cawpe {
namespace {

QStringList countOf(const RunSpec& spec, Protocol::Kind kind)
{
    const std::optional<Protocol>& protocol = spec.experiment.protocol;
    return protocol && protocol->kind == kind ? QStringList{asText(protocol->count)} : QStringList();
}

} // namespace

std::vector<RunOption> splitOptions()
{
    using Kind = Protocol::Kind;
    return {
        {"folds",
         "K",
         tr("Cross-validate with this many folds. The default is 10."),
         [](RunSpec& spec, const QString& value) {
             spec.experiment.protocol = {Kind::CrossValidation, wholeNumber(value, 2, MostFolds)};
         },
         [](const RunSpec& spec) { return countOf(spec, Kind::CrossValidation); },
         {"resamples"}},
        {"resamples", "R", tr("Test on this many stratified 50/50 splits."),
         [](RunSpec& spec, const QString& value) {
             spec.experiment.protocol = {Kind::Resamples, wholeNumber(value, 1, MostResamples)};
         },
         [](const RunSpec& spec) { return countOf(spec, Kind::Resamples); }},
        {"seed", "N", tr("Chooses the splits and every other random draw. The default is 0."),
         [](RunSpec& spec, const QString& value) { spec.experiment.seed = wholeNumber(value, 0, INT_MAX); },
         [](const RunSpec& spec) { return QStringList{asText(spec.experiment.seed)}; }},
    };
}

} // namespace cawpe
