#include "app/cli/evaluation_output.h"

#include "app/cli/command.h"
#include "core/combiners/alpha.h"
#include "core/combiners/combiners.h"
#include "core/evaluation/alpha_curve.h"
#include "core/evaluation/combining.h"
#include "core/explore/summary.h"
#include "core/support/job_pool.h"
#include "core/support/text.h"
#include "core/support/text_table.h"

#include <QJsonArray>

namespace cawpe {
namespace {

QJsonValue jsonNumber(double value)
{
    if (std::isnan(value))
        return QJsonValue::Null;
    return std::isinf(value) ? QJsonValue("inf") : QJsonValue(value);
}

QJsonObject scoresJson(const Plan& plan, MatrixView cases)
{
    QJsonObject json;
    for (const Metric metric : AllMetrics)
        json[metricId(metric)] = jsonNumber(score(plan, metric, cases));
    const Interval interval = accuracyInterval(plan, decisions(cases));
    json["accuracy_interval"] = QJsonArray{jsonNumber(interval.low), jsonNumber(interval.high)};
    return json;
}

QStringList scoresRow(const QString& id, const Plan& plan, MatrixView cases)
{
    return scoreRow(id, scoresOf(plan, cases), accuracyInterval(plan, decisions(cases)));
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
    return recipes.empty() ? std::vector<Recipe>{{"cawpe"}} : recipes;
}

void EvaluationOutput::combine(JobPool& pool)
{
    combined.resize(combiners.size());
    pool.forEach(int(combiners.size()), [this](int i) { combined[i] = combineCases(combiners[i], set, alpha); });
}

QJsonObject EvaluationOutput::toJson() const
{
    const std::vector<double> weights = meanWeights(set, alpha);
    QJsonObject members;
    for (int j = 0; j < set.memberCount(); ++j) {
        const Predictions& predictions = *set.members[j].predictions;
        QJsonObject member = scoresJson(*set.plan, predictions.test);
        member["train_accuracy"] = predictions.meanTrainAccuracy();
        member["weight"] = weights[j];
        member["seconds"] = predictions.seconds;
        members[set.members[j].id] = member;
    }
    for (auto failure = failures.begin(); failure != failures.end(); ++failure)
        members[failure.key()] = QJsonObject{{"error", failure.value()}};
    QJsonObject combinersJson;
    const QStringList ids = distinctIds(combiners);
    for (int i = 0; i < ids.size(); ++i)
        combinersJson[ids[i]] = scoresJson(*set.plan, combined[i]);
    QJsonArray curve;
    for (const AlphaPoint& point : alphaCurve(set, Metric::Accuracy))
        curve << QJsonObject{
            {"alpha", jsonNumber(point.alpha)}, {"train_accuracy", point.train}, {"accuracy", point.test}};
    return {{"members", members},
            {"combiners", combinersJson},
            {"alpha_curve", curve},
            {"alpha", jsonNumber(alpha)},
            {"protocol", set.plan->description()},
            {"commonest_class_accuracy", commonestClassAccuracy(*set.plan)}};
}

QString EvaluationOutput::toText() const
{
    TextTable table{{"", tr("Accuracy"), tr("95% interval"), tr("Balanced"), tr("AUC"), tr("NLL (bits)"), tr("Train"),
                     tr("Weight"), tr("Seconds")}};
    const std::vector<double> weights = meanWeights(set, alpha);
    for (int j = 0; j < set.memberCount(); ++j) {
        const Predictions& predictions = *set.members[j].predictions;
        table.rows.push_back(scoresRow(set.members[j].id, *set.plan, predictions.test)
                             << percent(predictions.meanTrainAccuracy()) << percent(weights[j])
                             << fixedNumber(predictions.seconds, 2));
    }
    table.rows.emplace_back();
    const QStringList ids = distinctIds(combiners);
    for (int i = 0; i < ids.size(); ++i)
        table.rows.push_back(scoresRow(ids[i], *set.plan, combined[i]));
    return fill(tr("Tested by %1, alpha %2. Always answering the commonest class scores %3.\n\n%4"),
                set.plan->description(), alphaText(alpha), percent(commonestClassAccuracy(*set.plan)),
                table.toPlainText());
}

} // namespace cawpe
