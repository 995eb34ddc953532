#include "core/explore/summary.h"

#include "core/combiners/alpha.h"
#include "core/evaluation/combining.h"
#include "core/evaluation/scores.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

QString ensembleName(const CombinerChoice& combinerChoice)
{
    return combinerChoice.followsAlpha() ? fill("%1, α = %2", combinerChoice.name(), alphaText(combinerChoice.alpha))
                                         : combinerChoice.name();
}

QString boundsText(Interval interval)
{
    return fill(tr("%1 to %2"), fixedNumber(100 * interval.low, 1), fixedNumber(100 * interval.high, 1));
}

QString differenceText(const Difference& difference)
{
    const Interval& interval = difference.interval;
    return fill(tr("%1 ± %2 points"), signedPoints(interval.value),
                fixedNumber(50 * (interval.high - interval.low), 1));
}

QString verdict(const Difference& difference)
{
    const QString p = difference.p < 0.001 ? "p < 0.001" : "p = " + fixedNumber(difference.p, 3);
    return fill(difference.p < SignificanceLevel ? tr("The difference is more than chance would explain (%1).")
                                                 : tr("The difference could be chance (%1)."),
                p);
}

Headline fixedAndBroken(const Outcome& outcome)
{
    const std::vector<int>& labels = outcome.plan().caseLabels();
    int fixed = 0;
    int broken = 0;
    for (std::size_t i = 0; i < labels.size(); ++i) {
        fixed += outcome.decided[i] == labels[i] && outcome.bestDecided[i] != labels[i];
        broken += outcome.decided[i] != labels[i] && outcome.bestDecided[i] == labels[i];
    }
    const Difference gain = accuracyDifference(outcome.plan(), outcome.decided, outcome.bestDecided);
    return {tr("Rows fixed / broken"), fill("%1 / %2", groupedNumber(fixed), groupedNumber(broken)),
            differenceText(gain),
            tr("Rows that the ensemble gets right and the best member wrong, and the reverse; then the gain in "
               "accuracy with its 95% interval.") +
                ' ' + verdict(gain)};
}

Headline againstPinned(const Outcome& outcome, const Pinned& pinned)
{
    const Plan& plan = outcome.plan();
    Headline headline{tr("Pinned"), percent(pinned.scores[0]), tr("on other rows"), pinned.description + '.'};
    if (plan.caseRows() == pinned.plan->caseRows() && plan.caseLabels() == pinned.plan->caseLabels()) {
        const Difference change = accuracyDifference(plan, outcome.decided, pinned.decided);
        headline.detail = fill(tr("now %1"), differenceText(change));
        headline.explanation += ' ' + verdict(change);
    }
    return headline;
}

} // namespace

std::vector<Headline> headlines(const View& view)
{
    const OutcomePtr outcome = view.outcome();
    const Plan& plan = outcome->plan();
    const Interval interval = accuracyInterval(plan, outcome->decided);
    const int usual = outcome->usualBest();
    const bool always = std::ranges::all_of(indices(plan.splitCount()), [&](int split) {
        return cawpeWeights(view.set.trainAccuracies(split), InfiniteAlpha)[usual] == 1;
    });
    const double commonest =
        *view.deferred.get({"commonest-class", view.planKey, 0},
                           [plan = view.set.plan](const Progress&) { return commonestClassAccuracy(*plan); });
    std::vector<Headline> all{
        {ensembleName(view.combinerChoice), percent(interval.value), boundsText(interval),
         fill(tr("Accuracy on held-out rows, by %1, with its 95% interval."), plan.description())},
        {tr("Best member"), percent(accuracy(plan.caseLabels(), outcome->bestDecided)),
         fill(always ? "%1" : tr("mostly %1"), view.set.members[usual].name),
         tr("In each split, the member that is most accurate on the training rows. Test rows have no part in choosing "
            "it.")},
        fixedAndBroken(*outcome),
        {tr("Commonest class"),
         percent(commonest),
         {},
         tr("The accuracy of always answering the commonest class: the score to beat.")}};
    if (view.pinned)
        all.push_back(againstPinned(*outcome, *view.pinned));
    return all;
}

QStringList scoreRow(const QString& name, const Scores& scores, const std::optional<Interval>& accuracy)
{
    QStringList row{name};
    for (const Metric metric : AllMetrics)
        row << formatScore(metric, scores[int(metric)]);
    row.insert(2, accuracy ? boundsText(*accuracy) : QString());
    return row;
}

TextTable scoreTable(const View& view)
{
    const OutcomePtr outcome = view.outcome();
    const Plan& plan = outcome->plan();
    TextTable table{{tr("Classifier"), tr("Accuracy"), tr("95% interval"), tr("Balanced accuracy"), tr("AUC"),
                     tr("NLL (bits)"), tr("Training accuracy"), tr("Weight"), tr("Seconds"), tr("Note")}};
    const auto ofMembers =
        view.deferred.get({"member-scores", view.membersKey(), view.secondsFor(12)}, [set = view.set](const Progress&) {
            std::vector<std::pair<Scores, Interval>> scores;
            for (const Member& member : set.members)
                scores.emplace_back(scoresOf(*set.plan, member.predictions->test),
                                    accuracyInterval(*set.plan, member.predictions->testDecisions));
            return scores;
        });
    const auto hindsight =
        std::ranges::max_element(*ofMembers, {}, [](const auto& scores) { return scores.first[0]; }) -
        ofMembers->begin();
    const std::vector<double> weights = outcome->meanWeights();
    for (int j = 0; j < view.set.memberCount(); ++j) {
        const Member& member = view.set.members[j];
        table.rows.push_back(scoreRow(member.name, (*ofMembers)[j].first, (*ofMembers)[j].second)
                             << percent(member.predictions->meanTrainAccuracy())
                             << percent(view.combinerChoice.weighting() ? weights[j] : NAN)
                             << fixedNumber(member.predictions->seconds, 2)
                             << (j == hindsight && weights.size() > 1 ? tr("best in hindsight") : QString()));
    }
    table.rows.push_back(scoreRow(ensembleName(view.combinerChoice), scoresOf(plan, outcome->cases),
                                  accuracyInterval(plan, outcome->decided)));
    if (!view.combinerChoice.handWeights.empty())
        table.rows.back() << ""
                          << ""
                          << "" << tr("not an honest estimate");
    if (view.pinned)
        table.rows.push_back(scoreRow(tr("Pinned"), view.pinned->scores, {}) << ""
                                                                             << ""
                                                                             << "" << view.pinned->description);
    for (QStringList& row : table.rows)
        row.resize(table.header.size());
    return table;
}

QStringList scoreTableTips()
{
    return {{},
            metricHelp(Metric::Accuracy),
            tr("Covers the luck of the test rows, not of the training rows."),
            metricHelp(Metric::BalancedAccuracy),
            metricHelp(Metric::Auc),
            metricHelp(Metric::Nll),
            tr("Cross-validated on each split's training rows. The weights come from this."),
            tr("The mean over splits."),
            tr("All of the member's fits, added up over threads.")};
}

Pinned pinResult(const View& view)
{
    const OutcomePtr outcome = view.outcome();
    return {fill(tr("%1 of %2 on %3"), ensembleName(view.combinerChoice), listed(view.memberNames()), view.data->name),
            view.set.plan, outcome->decided, scoresOf(outcome->plan(), outcome->cases)};
}

QString flatteryNote(const View& view)
{
    const QString note = tr("Choosing alpha or members by their test scores flatters those scores.");
    try {
        const auto tuned = view.deferred.get(
            {"tuned-alpha", view.membersKey(), view.secondsFor(40.0 * view.set.plan->splitCount())},
            [set = view.set](const Progress& progress) {
                return score(*set.plan, Metric::Accuracy, combineCases({"cawpe-contie"}, set, 0, progress.stopToken()));
            });
        return fill(tr("%1 With alpha tuned on training rows: %2."), note, percent(*tuned));
    } catch (const std::exception&) {
        return note; // The figure is still being worked out, or was stopped.
    }
}

QString dataSummary(const Dataset& data)
{
    // Another tool's predictions hold each row once for every resample, and say nothing of the features.
    if (data.features.empty())
        return fill(tr("Imported predictions of %1"), counted(data.classCount(), tr("%1 class"), tr("%1 classes")));
    return fill("%1, %2, %3", counted(data.rowCount(), tr("%1 row"), tr("%1 rows")),
                data.isSeries ? counted(data.featureCount(), tr("%1 point"), tr("%1 points"))
                              : counted(data.featureCount(), tr("%1 feature"), tr("%1 features")),
                counted(data.classCount(), tr("%1 class"), tr("%1 classes")));
}

} // namespace cawpe
