#include "core/explore/figures/diversity_charts.h"

#include "core/metrics/diversity.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr int MostGridColumns = 1500;

void requireTwoMembers(const View& view)
{
    view.outcome();
    if (view.set.memberCount() < 2)
        throw NotApplicable(tr("This compares members, so it needs at least two."));
}

Chart disagreementChart(const View& view)
{
    requireTwoMembers(view);
    const auto found = view.queries->get(
        {view.secondsFor(2)},
        [](const Progress&, const PredictionSet& set) {
            Votes votes;
            for (const AssessmentPtr& member : set.assessments())
                votes.push_back(member->decided);
            return std::pair(pairwiseDisagreement(votes), voteEntropy(votes, set.plan->data().classCount()));
        },
        view.set);
    const double mostEntropy = std::log2(std::min(view.set.memberCount(), view.data->classCount()));
    return {.subtitle = fill(tr("Mean %1 of rows. The votes' entropy is %2 of at most %3 bits"),
                             percent(meanDisagreement(found->first)), fixedNumber(found->second, 2),
                             fixedNumber(mostEntropy, 2)),
            .panels = {disagreementPanel(found->first, view.memberNames())}};
}

Chart ambiguityChart(const View& view)
{
    const OutcomePtr outcome = view.outcome();
    const Plan& plan = outcome->plan();
    Ambiguity mean;
    for (int split = 0; split < plan.splitCount(); ++split) {
        const MemberProbabilities predicted = view.set.testProbabilities(split);
        const std::vector<double> weights = view.combinerChoice.weightsFor(view.set.merits(split));
        const Ambiguity part = decomposeAmbiguity(predicted.members, weights, predicted.rows.labels());
        const double share = double(plan.caseCount(split)) / plan.caseCount();
        mean = {mean.members + share * part.members, mean.ambiguity + share * part.ambiguity,
                mean.ensemble + share * part.ensemble};
    }
    const Bars bars{.bars = {{0, 0, mean.members, {Ink::Muted}, fixedNumber(mean.members, 3)},
                             {1, mean.ensemble, mean.members, {Ink::Good}, "−" + fixedNumber(mean.ambiguity, 3)},
                             {2, 0, mean.ensemble, {Ink::Accent}, fixedNumber(mean.ensemble, 3)}},
                    .horizontal = true};
    return {.subtitle = tr("The weighted average errs less than its members, by exactly their spread"),
            .panels = {{.x = {.title = tr("Squared error of the probabilities"), .min = 0, .leastSpan = 0.05},
                        .y = {.categories = {tr("Members"), tr("Their spread"), tr("Their average")}},
                        .marks = {bars}}}};
}

Chart errorGridChart(const View& view)
{
    const OutcomePtr outcome = view.outcome();
    const Plan& plan = outcome->plan();
    const auto cases = errorGridCases(view);
    if (cases->empty())
        throw NotApplicable(tr("No member gets any row wrong."));
    const int count = int(cases->size());
    const int columns = std::min(count, MostGridColumns);
    const int members = view.set.memberCount();
    Panel panel{.x = {.title = tr("Rows that any member gets wrong, hardest first"),
                      .format = Axis::Integer,
                      .min = 0,
                      .max = double(count)},
                .y = {.categories = view.memberNames() << view.combinerChoice.name()}};
    const std::vector<AssessmentPtr> assessed = view.set.assessments();
    for (int j = 0; j <= members; ++j) {
        const std::vector<int>& decided = j < members ? assessed[j]->decided : outcome->decided;
        const Ink wrong = j < members ? Ink::member(view.set.members[j].colour) : Ink();
        Raster strip{0,
                     double(count),
                     j + 0.42,
                     j - 0.42,
                     columns,
                     1,
                     {Ink{Ink::Muted}.faded(0.14F), wrong},
                     {tr("Right"), tr("Wrong")}};
        strip.smooth = false;
        for (int column = 0; column < columns; ++column) {
            const int index = (*cases)[qint64(column) * count / columns];
            strip.inkOf.push_back(decided[index] != plan.caseLabels()[index]);
            strip.strength.push_back(view.selection->isEmpty() || view.selection->has(plan.caseRows()[index]) ? 1
                                                                                                              : 0.25F);
        }
        panel.marks.emplace_back(std::move(strip));
    }
    return {.subtitle = fill(tr("Each stripe is a mistake. Every member is right on the other %1 of rows"),
                             percent(1 - double(count) / plan.caseCount(), 0)),
            .panels = {panel}};
}

std::vector<Interval> changesWithoutEach(const Outcome& outcome, const Progress& progress)
{
    std::vector<Interval> changes;
    for (int left = 0; left < outcome.set.memberCount(); ++left) {
        progress.report(double(left) / outcome.set.memberCount());
        std::vector<int> kept = indices(outcome.set.memberCount());
        kept.erase(kept.begin() + left);
        CombinerChoice combinerChoice = outcome.choice;
        if (!combinerChoice.handWeights.empty()) {
            combinerChoice.handWeights = withWeight(combinerChoice.handWeights, left, 0);
            combinerChoice.handWeights.erase(combinerChoice.handWeights.begin() + left);
        }
        const Outcome without = Outcome::of(outcome.set.withMembers(kept), combinerChoice, progress.stopToken());
        changes.push_back(Scorer(outcome.plan(), outcome.set.goal)
                              .difference(outcome.set.goal.metric, without.answers(), outcome.answers())
                              .interval);
    }
    return changes;
}

Chart withoutChart(const View& view)
{
    requireTwoMembers(view);
    const double seconds = view.combinerChoice.weighting() ? view.secondsFor(0.6 * view.set.memberCount()) : 5;
    const auto changes = view.queries->get(
        {seconds},
        [](const Progress& progress, const OutcomePtr& outcome) { return changesWithoutEach(*outcome, progress); },
        view.outcome());
    const Metric metric = view.set.goal.metric;
    Bars dots{.horizontal = true, .asDots = true};
    for (int j = 0; j < view.set.memberCount(); ++j) {
        const Interval change = (*changes)[j];
        dots.bars.push_back({.position = double(j),
                             .from = 0,
                             .to = change.value,
                             .ink = Ink::member(view.set.members[j].colour),
                             .label = formatDifference(metric, change.value),
                             .low = change.low,
                             .high = change.high});
    }
    return {.subtitle = fill(tr("%1 of zero, the member is missed. Lines are 95% intervals"),
                             higherIsBetter(metric) ? tr("Left") : tr("Right")),
            .panels = {{.x = differenceAxis(metric, fill(tr("Change in %1"), metricNoun(metric))),
                        .y = {.categories = view.memberNames()},
                        .marks = {Rule{true, 0}, dots}}}};
}

} // namespace

std::shared_ptr<const std::vector<int>> errorGridCases(const View& view)
{
    return view.queries->get(
        {view.secondsFor(2)},
        [](const Progress&, const PredictionSet& set) {
            // Rows on which the same members err stand together.
            std::vector<std::tuple<int, std::uint64_t, bool, int>> patterns;
            const std::vector<int> usual = Outcome::of(set, {}).decided;
            const std::vector<AssessmentPtr> members = set.assessments();
            for (int index = 0; index < set.plan->caseCount(); ++index) {
                int wrong = 0;
                std::uint64_t who = 0;
                for (const AssessmentPtr& member : members) {
                    const bool errs = member->decided[index] != set.plan->caseLabels()[index];
                    wrong += errs;
                    who = who << 1 | std::uint64_t(errs);
                }
                if (wrong > 0)
                    patterns.emplace_back(wrong, who, usual[index] != set.plan->caseLabels()[index], index);
            }
            std::ranges::sort(patterns, std::greater());
            std::vector<int> cases;
            for (const auto& [wrong, who, ensembleErrs, index] : patterns)
                cases.push_back(index);
            return cases;
        },
        view.set);
}

std::vector<ChartSpec> diversityCharts()
{
    return {{"disagreement", tr("How often do members disagree?"),
             tr("Pairwise disagreement between members on held-out rows"), disagreementChart},
            {"ambiguity", tr("What does disagreement buy?"),
             tr("Ambiguity decomposition of the ensemble's squared error"), ambiguityChart},
            {"error-grid", tr("Who errs where?"), tr("Held-out mistakes of each member and of the ensemble"),
             errorGridChart},
            {"without-member", tr("What is lost without a member?"),
             tr("Change in the held-out score when one member is removed"), withoutChart}};
}

} // namespace cawpe
