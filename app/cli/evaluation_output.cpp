#include "app/cli/evaluation_output.h"

#include "app/cli/command.h"
#include "app/cli/interrupt.h"
#include "core/combiners/combiners.h"
#include "core/evaluation/alpha_curve.h"
#include "core/evaluation/combining.h"
#include "core/explore/summary.h"
#include "core/metrics/class_tally.h"
#include "core/support/job_pool.h"
#include "core/support/text.h"

#include <QJsonArray>

namespace cawpe {
namespace {

QJsonValue jsonNumber(double value)
{
    if (std::isnan(value))
        return QJsonValue::Null;
    return std::isinf(value) ? QJsonValue("inf") : QJsonValue(value);
}

/// A member gets an interval for accuracy and for the goal, and an ensemble for every score.
QJsonObject scoresJson(const PredictionSet& set, CaseAnswers answers, bool isEnsemble)
{
    const Scorer scorer(*set.plan, set.goal);
    QJsonObject json;
    for (const Metric metric : EveryMetric) {
        if (!isEnsemble && metric != Metric::Accuracy && metric != set.goal.metric) {
            json[metricId(metric)] = jsonNumber(scorer.score(metric, answers));
            continue;
        }
        const Interval interval = scorer.interval(metric, answers);
        json[metricId(metric)] = jsonNumber(interval.value);
        json[metricId(metric) + "_interval"] = QJsonArray{jsonNumber(interval.low), jsonNumber(interval.high)};
    }
    return json;
}

QJsonObject memberJson(const PredictionSet& set, int member, double weight)
{
    const Predictions& predictions = *set.members[member].predictions;
    const AssessmentPtr assessed = set.assessment(member);
    QJsonObject json = scoresJson(set, {predictions.test, assessed->decided}, false);
    json["train_score"] = jsonNumber(assessed->meanTrainingScore());
    json["train_accuracy"] = set.goal.metric == Metric::Accuracy
                                 ? assessed->meanTrainingScore()
                                 : Outcome::of(set.withMembers(std::array{member}), {}).trainScore(Metric::Accuracy);
    json["weight"] = weight;
    json["seconds"] = predictions.seconds;
    QJsonArray chosen;
    std::ranges::transform(predictions.chosen, std::back_inserter(chosen), choicesJson);
    if (std::ranges::any_of(predictions.chosen, [](const auto& ofSplit) { return !ofSplit.isEmpty(); }))
        json["chosen"] = chosen;
    return json;
}

QJsonObject combinerJson(const Outcome& outcome)
{
    QJsonObject json = scoresJson(outcome.set, outcome.answers(), true);
    const QStringList& classes = outcome.data().classes;
    ClassTally tally(int(classes.size()));
    tally.add({outcome.plan().caseLabels(), outcome.cases, outcome.decided});
    QJsonObject byClass;
    for (int label = 0; label < classes.size(); ++label)
        byClass[classes[label]] =
            QJsonObject{{"recall", jsonNumber(tally.score(Metric::Sensitivity, {.positive = label}))},
                        {"precision", jsonNumber(tally.score(Metric::Precision, {.positive = label}))}};
    json["classes"] = byClass;
    if (const std::vector<double> weights = outcome.meanWeights(); !weights.empty()) {
        QJsonObject byMember;
        for (int j = 0; j < outcome.set.memberCount(); ++j)
            byMember[outcome.set.members[j].id] = weights[j];
        json["weights"] = byMember;
    }
    if (classes.size() == 2)
        json["threshold"] = outcome.meanThreshold();
    return json;
}

QJsonArray alphaCurveJson(const PredictionSet& set, std::optional<double> threshold)
{
    const std::vector<AlphaPoint> accuracies = alphaCurve(set, Metric::Accuracy, threshold);
    const std::vector<AlphaPoint> scores =
        set.goal.metric == Metric::Accuracy ? accuracies : alphaCurve(set, set.goal.metric, threshold);
    QJsonArray curve;
    for (std::size_t i = 0; i < scores.size(); ++i)
        curve << QJsonObject{{"alpha", jsonNumber(scores[i].alpha)},
                             {"train_accuracy", accuracies[i].train},
                             {"accuracy", accuracies[i].test},
                             {"train_score", jsonNumber(scores[i].train)},
                             {"score", jsonNumber(scores[i].test)}};
    return curve;
}

} // namespace

std::vector<Recipe> combinersFrom(const Arguments& arguments)
{
    std::vector<Recipe> recipes;
    if (arguments.text("combiners") == "all") {
        for (const CombinerSpec& spec : combinerSpecs())
            recipes.push_back({spec.id});
        return recipes;
    }
    for (const Recipe& recipe : Recipe::parseList(arguments.text("combiners")))
        recipes.push_back(Params(recipe, combinerSpec(recipe.id).params).shortest());
    if (recipes.empty())
        recipes.push_back({"cawpe"});
    return recipes;
}

QJsonObject choicesJson(const QMap<QString, QString>& chosen)
{
    QJsonObject json;
    for (const auto& [setting, value] : chosen.toStdMap()) {
        bool isNumber = false;
        const double number = value.toDouble(&isNumber);
        json[setting] = isNumber ? jsonNumber(number) : value;
    }
    return json;
}

RunObserver terminalObserver()
{
    return {.onWarning = warn, .onActivity = [](const Activity& activity) {
                showProgress(activity.text);
                return !wasInterrupted();
            }};
}

void EvaluationOutput::combine(JobPool& pool)
{
    outcomes.resize(combiners.size());
    pool.forEach(int(combiners.size()), [this](int i) {
        outcomes[i] = Outcome::of(set, {.combiner = combiners[i], .alpha = alpha, .threshold = threshold});
    });
}

QJsonObject EvaluationOutput::toJson() const
{
    const std::vector<double> weights = meanWeights(set, {.alpha = alpha});
    QJsonObject members;
    for (int j = 0; j < set.memberCount(); ++j)
        members[set.members[j].id] = memberJson(set, j, weights[j]);
    for (auto failure = failures.begin(); failure != failures.end(); ++failure)
        members[failure.key()] = QJsonObject{{"error", failure.value()}};
    QJsonObject combinersJson;
    const QStringList ids = distinctIds(combiners);
    for (int i = 0; i < ids.size(); ++i)
        combinersJson[ids[i]] = combinerJson(outcomes[i]);
    return {{"members", members},
            {"combiners", combinersJson},
            {"alpha_curve", alphaCurveJson(set, threshold)},
            {"alpha", jsonNumber(alpha)},
            {"goal", metricId(set.goal.metric)},
            {"positive", set.plan->data().classes[set.goal.positive]},
            {"protocol", set.plan->description()},
            {"commonest_class_accuracy", Scorer(*set.plan, set.goal).baseline(Metric::Accuracy)}};
}

QString EvaluationOutput::toText() const
{
    const std::vector<double> weights = meanWeights(set, {.alpha = alpha});
    std::vector<ResultRow> rows = memberRows(set);
    for (int j = 0; j < set.memberCount(); ++j) {
        rows[j].name = set.members[j].id;
        rows[j].weight = weights[j];
    }
    const QStringList ids = distinctIds(combiners);
    for (int i = 0; i < ids.size(); ++i)
        rows.push_back(ResultRow::of(ids[i], outcomes[i]));
    TextTable table = resultTable(set.goal, rows);
    table.rows.emplace(table.rows.begin() + set.memberCount());
    const Metric metric = set.goal.metric;
    const QString baseline = formatScore(metric, Scorer(*set.plan, set.goal).baseline(metric));
    QString opening = fill(tr("Tested by %1, alpha %2. "), set.plan->description(), alphaText(alpha));
    if (metric == Metric::Accuracy)
        opening += fill(tr("Always answering the commonest class scores %1."), baseline);
    else
        opening += fill(tr("The goal is %1, which is %2 with no features."), metricNoun(metric), baseline);
    if (outcomes.front().combiners.front().rule.isMostProbable())
        return opening + "\n\n" + table.toPlainText();
    return fill("%1\n%2\n\n%3\n%4", opening, ruleSentence(outcomes.front()), table.toPlainText(),
                detailedScores(outcomes.front()).toPlainText());
}

} // namespace cawpe
