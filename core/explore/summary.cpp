#include "core/explore/summary.h"

#include "core/support/text.h"

namespace cawpe {
namespace {

QString ensembleName(const CombinerChoice& choice)
{
    return choice.followsAlpha() ? fill("%1, α = %2", choice.name(), alphaText(choice.alpha)) : choice.name();
}

QString marginText(Metric metric, Interval interval)
{
    return fill(isPercentage(metric) ? tr("± %1 points") : "± %1",
                formatScore(metric, (interval.high - interval.low) / 2).remove('%'));
}

QString verdict(const Difference& difference)
{
    if (std::isnan(difference.p))
        return {};
    const QString p = difference.p < 0.001 ? "p < 0.001" : "p = " + fixedNumber(difference.p, 3);
    return fill(difference.p < SignificanceLevel ? tr("The difference is more than chance would explain (%1).")
                                                 : tr("The difference could be chance (%1)."),
                p);
}

Headline ensembleHeadline(const View& view, const Outcome& outcome)
{
    const Metric metric = view.set.goal.metric;
    const Interval interval = view.scorer().interval(metric, outcome.answers());
    return {.label = fill(tr("%1 of %2"), metricName(metric), ensembleName(view.combinerChoice)),
            .value = formatScore(metric, interval.value),
            .detail = boundsText(metric, interval),
            .explanation = fill(tr("%1 It is measured by %2, and given with its 95% interval. %3"), metricHelp(metric),
                                outcome.plan().description(), ruleSentence(outcome))};
}

Headline bestMemberHeadline(const View& view, const Outcome& best)
{
    std::vector<float> wins(view.set.memberCount());
    for (const FittedCombiner& combiner : best.combiners)
        ++wins[strongestFirst(combiner.weights).front()];
    const int usual = argMax(wins);
    const Metric metric = view.set.goal.metric;
    return {
        .label = tr("Best member"),
        .value = formatScore(metric, view.scorer().score(metric, best.answers())),
        .detail =
            fill(int(wins[usual]) == best.plan().splitCount() ? "%1" : tr("mostly %1"), view.set.members[usual].name),
        .explanation = tr("In each split, the member that scores best on the training rows. Test rows have no part "
                          "in choosing it. As it changes between splits, it can score above or below every member.")};
}

Headline gainHeadline(const View& view, const Outcome& outcome, const Outcome& best)
{
    const Metric metric = view.set.goal.metric;
    const Difference gain = view.scorer().difference(metric, outcome.answers(), best.answers());
    const std::vector<int>& labels = outcome.plan().caseLabels();
    int fixed = 0;
    int broken = 0;
    for (std::size_t i = 0; i < labels.size(); ++i) {
        fixed += outcome.decided[i] == labels[i] && best.decided[i] != labels[i];
        broken += outcome.decided[i] != labels[i] && best.decided[i] == labels[i];
    }
    return {.label = tr("Gain on the best member"),
            .value = formatDifference(metric, gain.interval.value),
            .detail = marginText(metric, gain.interval),
            .explanation = fill(tr("The change in %1, with its 95% interval. The ensemble fixes %2 of the best "
                                   "member's mistakes, and makes %3 new ones. %4"),
                                metricNoun(metric), groupedNumber(fixed), groupedNumber(broken), verdict(gain))};
}

Headline foundHeadline(const View& view, const Outcome& outcome)
{
    const QString& name = view.data->classes[view.set.goal.positive];
    const QString recall = formatShare(view.scorer().score(Metric::Sensitivity, outcome.answers()), 0);
    const QString precision = formatShare(view.scorer().score(Metric::Precision, outcome.answers()), 0);
    return {.label = fill(tr("Rows of “%1” found"), name),
            .value = recall,
            .detail = fill(tr("%1 of alarms right"), precision),
            .explanation = fill(tr("Recall: %1 of the rows that are %2 were found. Precision: %3 of the rows called %2 "
                                   "are that."),
                                recall, name, precision)};
}

Headline baselineHeadline(const View& view)
{
    const Metric metric = view.set.goal.metric;
    const double score = *view.queries->get(
        {0},
        [](const Progress&, const PlanPtr& plan, const Goal& goal) {
            return Scorer(*plan, goal).baseline(goal.metric);
        },
        view.set.plan, view.set.goal);
    return {.label = metric == Metric::Accuracy ? tr("Commonest class") : tr("With no features"),
            .value = formatScore(metric, score),
            .explanation =
                fill(tr("The %1 of saying the same about every row: the score to beat."), metricNoun(metric))};
}

QStringList attemptRow(const Outcome& now, const Attempt& attempt)
{
    const Metric metric = now.set.goal.metric;
    const std::optional<CaseAnswers> answers = answersOn(now.plan(), attempt);
    if (!answers)
        return {attempt.name,
                formatScore(attempt.metric, attempt.score) +
                    (attempt.metric == metric ? QString() : ' ' + metricNoun(attempt.metric)),
                {},
                tr("It held out other rows.")};
    const Scorer scorer(now.plan(), now.set.goal);
    const QString score = formatScore(metric, scorer.score(metric, *answers));
    if (attempt.decided == now.decided && attempt.probabilities == now.cases)
        return {attempt.name, score, {}, tr("This is the result now.")};
    const Difference change = scorer.difference(metric, now.answers(), *answers);
    return {attempt.name, score,
            formatDifference(metric, change.interval.value) + ' ' + marginText(metric, change.interval),
            verdict(change)};
}

} // namespace

std::vector<Headline> headlines(const View& view)
{
    const OutcomePtr outcome = view.outcome();
    const OutcomePtr best = view.bestMember();
    const bool seeksOneClass =
        view.data->classCount() == 2 && (view.set.goal.metric != Metric::Accuracy || view.combinerChoice.threshold);
    return {ensembleHeadline(view, *outcome), bestMemberHeadline(view, *best),
            seeksOneClass ? foundHeadline(view, *outcome) : gainHeadline(view, *outcome, *best),
            baselineHeadline(view)};
}

QString ruleSentence(const Outcome& outcome)
{
    const Goal& goal = outcome.set.goal;
    if (outcome.combiners.front().rule.isMostProbable())
        return tr("The answer is the most probable class.");
    if (outcome.data().classCount() > 2)
        return goal.metric == Metric::Cost ? tr("The answer is the class with the least expected cost.")
                                           : tr("The answer is the most probable class after a correction for the "
                                                "classes' shares of the training rows.");
    const QString reason = outcome.choice.threshold      ? tr("a threshold set by hand, on test scores")
                           : goal.metric == Metric::Cost ? tr("which costs least")
                           : goal.metric == Metric::F1   ? tr("a threshold chosen on training rows")
                                                         : tr("its share of the training rows");
    return fill(tr("The answer is “%1” where its probability is above %2, %3."), outcome.data().classes[goal.positive],
                percent(outcome.meanThreshold()), reason);
}

TextTable scoreTable(const View& view)
{
    const OutcomePtr outcome = view.outcome();
    const Goal& goal = view.set.goal;
    std::vector<ResultRow> rows = *view.queries->get(
        {view.secondsFor(12)}, [](const Progress&, const PredictionSet& set) { return memberRows(set); }, view.set);
    const std::vector<double> weights = view.outcome()->meanWeights();
    for (std::size_t j = 0; j < weights.size(); ++j)
        rows[j].weight = weights[j];
    const double sign = higherIsBetter(goal.metric) ? 1 : -1;
    if (rows.size() > 1)
        std::ranges::max_element(rows, {}, [sign](const ResultRow& row) { return sign * row.score.value; })->note =
            tr("best in hindsight");
    rows.push_back(ResultRow::of(ensembleName(view.combinerChoice), *outcome));
    if (!view.combinerChoice.handWeights.empty())
        rows.back().note = tr("not an honest estimate");
    return resultTable(goal, rows);
}

TextTable annotatedScoreTable(const View& view)
{
    TextTable table = scoreTable(view);
    annotateResults(table, *view.outcome());
    return table;
}

TextTable detailedScores(const View& view)
{
    view.requireMembers();
    return *view.queries->get(
        {view.secondsFor(20) + 1e-7 * std::pow(view.data->classCount(), 2)},
        [](const Progress&, const OutcomePtr& outcome) { return detailedScores(*outcome); }, view.outcome());
}

TextTable attemptTable(const View& view, const Attempts& attempts)
{
    const auto tabulate = [](const Progress&, const OutcomePtr& now, const Attempts& tried) {
        TextTable table{{tr("What changed"), metricName(now->set.goal.metric), tr("Now, against it"), tr("Note")}};
        for (auto attempt = tried.rbegin(); attempt != tried.rend(); ++attempt)
            table.rows.push_back(attemptRow(*now, **attempt));
        return table;
    };
    return *view.queries->get({view.secondsFor(double(attempts.size()))}, tabulate, view.outcome(), attempts);
}

QString comparisonSentence(const View& view, const std::shared_ptr<const Attempt>& before)
{
    const auto compare = [](const Progress&, const OutcomePtr& now, const std::shared_ptr<const Attempt>& earlier) {
        const std::optional<CaseAnswers> answers = answersOn(now->plan(), *earlier);
        if (!answers)
            throw NotApplicable(tr("The earlier result held out other rows."));
        const Metric metric = now->set.goal.metric;
        const Scorer scorer(now->plan(), now->set.goal);
        const Difference change = scorer.difference(metric, now->answers(), *answers);
        return fill(tr("%1 is %2, against %3 for the %4 before: %5 %6. %7"), metricName(metric),
                    formatScore(metric, scorer.score(metric, now->answers())),
                    formatScore(metric, scorer.score(metric, *answers)),
                    counted(std::ssize(earlier->experiment.tickedMembers()), tr("%1 member"), tr("%1 members")),
                    formatDifference(metric, change.interval.value), marginText(metric, change.interval),
                    verdict(change))
            .trimmed();
    };
    return *view.queries->get({view.secondsFor(1)}, compare, view.outcome(), before);
}

QString flatteryNote(const View& view)
{
    const QString note = tr("Choosing settings by their test scores flatters those scores.");
    const Metric metric = view.set.goal.metric;
    const Answer<OutcomePtr> tuned =
        answerOf([&] { return view.findOutcome({.combiner = {"cawpe-contie"}}, "honest"); });
    if (tuned.state == AnswerState::Failed)
        return note + ' ' + tuned.message;
    if (!tuned.value || !*tuned.value)
        return note;
    return fill(tr("%1 With alpha tuned on training rows: %2."), note,
                formatScore(metric, view.scorer().score(metric, (*tuned.value)->answers())));
}

QString dataSummary(const Dataset& data)
{
    // Another tool's predictions hold each row once for every resample, and say nothing of the features.
    if (data.features.empty())
        return fill(tr("Imported predictions of %1"), counted(data.classCount(), tr("%1 class"), tr("%1 classes")));
    const int testRows = data.givenTrainRows > 0 ? data.rowCount() - data.givenTrainRows : 0;
    const auto columns = std::ranges::count(data.features, DatePart::None,
                                            [](const ColumnPtr& feature) { return feature->type().datePart; });
    const QString points = counted(data.featureCount() / data.channels, tr("%1 point"), tr("%1 points"));
    return fill("%1, %2, %3",
                testRows > 0
                    ? fill(tr("%1 + %2 test rows"), groupedNumber(data.givenTrainRows), groupedNumber(testRows))
                    : rowsText(data.rowCount()),
                data.channels > 1 ? fill(tr("%1 × %2"), data.channels, points)
                : data.isSeries   ? points
                                  : counted(columns, tr("%1 feature"), tr("%1 features")),
                counted(data.classCount(), tr("%1 class"), tr("%1 classes")));
}

} // namespace cawpe
