#include "core/explore/figures/row_charts.h"

#include "core/charts/stacked_votes.h"
#include "core/charts/working.h"
#include "core/combiners/alpha.h"
#include "core/explore/explanation.h"
#include "core/explore/row_story.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

Chart reasonsChart(const View& view)
{
    Chart chart = waterfallChart(explainChosenRow(view), *view.data);
    chart.caption = fill(tr("Contribution of each feature to one prediction. %1"),
                         RowStory(*view.outcome(), view.chosenCase()).heading());
    return chart;
}

Chart stepsChart(const View& view)
{
    const OutcomePtr outcome = view.outcome();
    const RowStory story(*outcome, view.chosenCase());
    const double alpha = view.combinerChoice.alpha;
    StackedVotes votes(story.contenders(StackedVotes::MostClasses), view.data->classes);
    const auto add = [&](const QString& name, double power, VoteKind voteKind) {
        votes.add(name, story.blended(power, voteKind).row(0), 0.62,
                  voteKind == VoteKind::Votes ? DecisionRule() : story.combiner().rule);
    };
    add(tr("Majority vote"), 0, VoteKind::Votes);
    add(tr("Votes, α = 1"), 1, VoteKind::Votes);
    add(fill(tr("Votes, α = %1"), alphaText(alpha)), alpha, VoteKind::Votes);
    add(tr("Plain average"), 0, VoteKind::Probabilities);
    add(tr("Average, α = 1"), 1, VoteKind::Probabilities);
    add(fill(tr("CAWPE, α = %1"), alphaText(alpha)), alpha, VoteKind::Probabilities);
    add(tr("Best member"), InfiniteAlpha, VoteKind::Probabilities);
    return votes.chart(story.heading());
}

Chart workingChart(const View& view)
{
    const CombinerChoice& choice = view.combinerChoice;
    const std::optional<PowerWeighting> weighting = choice.weighting();
    if (!weighting || weighting->voteKind != VoteKind::Probabilities || !choice.handWeights.empty() ||
        choice.strongest > 0)
        throw NotApplicable(tr("This table is CAWPE's arithmetic, and the members are now combined in another way."));
    const OutcomePtr outcome = view.outcome();
    const RowStory story(*outcome, view.chosenCase());
    const std::vector<double> merits = view.set.merits(outcome->plan().splitOfCase(view.chosenCase()));
    const Metric metric = view.set.goal.metric;
    Working working{.alpha = weighting->alpha.value_or(choice.alpha),
                    .scoreName = tr("Score"),
                    .className = view.data->classes[story.decided()]};
    for (int j = 0; const Member& member : view.set.members) {
        working.members.push_back({.name = member.name,
                                   .score = merits[j],
                                   .probability = story.ofMember(j)[story.decided()],
                                   .ink = Ink::member(member.colour)});
        ++j;
    }
    return {.subtitle = fill(tr("%1. The last sum is its probability, P, of %2. The scores are by %3, in training"),
                             story.heading(), working.className, metricNoun(metric)),
            .panels = {working.table()}};
}

Chart rowAlphaChart(const View& view)
{
    constexpr int Steps = 80;
    const OutcomePtr outcome = view.outcome();
    const RowStory story(*outcome, view.chosenCase());
    std::vector<Line> lines;
    for (const int label : story.contenders(StackedVotes::MostClasses))
        lines.push_back({view.data->classes[label], Ink::ofClass(label)});
    for (int step = 0; step <= Steps; ++step) {
        const double alpha = positionToAlpha(double(step) / Steps);
        const Matrix p = story.blended(alpha);
        for (Line& line : lines) {
            line.x.push_back(alphaToPosition(alpha));
            line.trueX.push_back(alpha);
            line.y.push_back(p(0, line.ink.index));
        }
    }
    Panel panel{.x = alphaAxis(), .y = shareAxis(tr("Probability")), .marks = {lines.begin(), lines.end()}};
    Points crossings;
    QStringList flips;
    for (const RowStory::Flip flip : story.flips()) {
        crossings.points.push_back({float(alphaToPosition(flip.alpha)), story.blended(flip.alpha)(0, flip.toClass),
                                    Ink::ofClass(flip.toClass), 4.5, -1, true});
        flips << fill(tr("to %1 at α = %2"), view.data->classes[flip.toClass],
                      alphaText(std::round(flip.alpha * 10) / 10));
    }
    panel.marks.emplace_back(Rule{true,
                                  alphaToPosition(view.combinerChoice.alpha),
                                  {Ink::Accent},
                                  "α = " + alphaText(view.combinerChoice.alpha),
                                  false,
                                  true});
    panel.marks.emplace_back(crossings);
    return {.subtitle = flips.isEmpty() ? tr("The answer is the same at every alpha")
                                        : fill(tr("The answer flips %1"), listed(flips, 3)),
            .panels = {panel},
            .caption = fill(tr("Class probabilities against the exponent alpha. %1"), story.heading())};
}

} // namespace

Chart probabilitiesChart(const View& view)
{
    const OutcomePtr outcome = view.outcome();
    const RowStory story(*outcome, view.chosenCase());
    const std::vector<double>& weights = story.weights();
    StackedVotes votes(story.contenders(StackedVotes::MostClasses), view.data->classes);
    for (int j = 0; j < view.set.memberCount(); ++j)
        votes.addMember(view.set.members[j].name, story.ofMember(j), weights, j, story.combiner().memberRules[j]);
    votes.add(view.combinerChoice.name(), story.combined(), 0.86, story.combiner().rule);
    if (const DecisionRule& rule = story.combiner().rule; !rule.isMostProbable() && view.data->classCount() == 2) {
        const int positive = view.set.goal.positive;
        return votes.chart(fill(tr("%1. The answer is %2 above %3"), story.heading(), view.data->classes[positive],
                                percent(rule.threshold(positive))));
    }
    return votes.chart(
        fill(weights.empty() ? "%1" : tr("%1. Bars are as thick as the weights in its split"), story.heading()));
}

std::vector<ChartSpec> rowCharts()
{
    return {{"row-reasons", tr("Why this answer?"), tr("Contribution of each feature to one prediction"), reasonsChart},
            {"row-steps", tr("From majority vote to CAWPE"),
             tr("Class probabilities for one row under seven ways to combine the members"), stepsChart},
            {"row-sum", tr("CAWPE's arithmetic for this row"), tr("The weighted average for one row"), workingChart},
            {"row-alpha", tr("Does alpha change this row?"),
             tr("Class probabilities for one row against the exponent alpha"), rowAlphaChart}};
}

} // namespace cawpe
