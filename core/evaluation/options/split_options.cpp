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

constexpr double LeastTestShare = 0.001;

/// The spec's protocol, which becomes `initial` unless it is of that kind already.
Protocol& protocolLike(RunSpec& spec, Protocol initial)
{
    std::optional<Protocol>& protocol = spec.experiment.protocol;
    return protocol && protocol->kind == initial.kind ? *protocol : protocol.emplace(initial);
}

Protocol chosen(const RunSpec& spec)
{
    return spec.experiment.protocol.value_or(Protocol());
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
        {"repeats",
         "R",
         tr("Repeat the cross-validation this many times, with other folds."),
         [](RunSpec& spec, const QString& value) {
             protocolLike(spec, {}).repeats = wholeNumber(value, 1, MostRepeats);
         },
         [](const RunSpec& spec) { return valueIf(chosen(spec).repeats > 1, asText(chosen(spec).repeats)); },
         {"resamples", "holdout"}},
        {"holdout",
         "SHARE",
         tr("Test on this share of the rows, such as 0.2. With --resamples, do so that many times."),
         [](RunSpec& spec, const QString& value) {
             protocolLike(spec, {.kind = Kind::Resamples, .count = 1}).testShare =
                 realNumber(value, LeastTestShare, 1 - LeastTestShare);
         },
         [](const RunSpec& spec) { return valueIf(chosen(spec).testShare > 0, exactNumber(chosen(spec).testShare)); },
         {"folds"}},
        {"leave-one-out",
         {},
         tr("Test on each row, or each subject, in turn."),
         [](RunSpec& spec, const QString&) { spec.experiment.protocol = Protocol{.kind = Kind::LeaveOneOut}; },
         [](const RunSpec& spec) { return valueIf(chosen(spec).kind == Kind::LeaveOneOut); },
         {"folds", "resamples", "repeats", "holdout"}},
        {"seed", "N", tr("Chooses the splits and every other random draw. The default is 0."),
         [](RunSpec& spec, const QString& value) { spec.experiment.seed = wholeNumber(value, 0, INT_MAX); },
         [](const RunSpec& spec) { return QStringList{asText(spec.experiment.seed)}; }},
    };
}

} // namespace cawpe
