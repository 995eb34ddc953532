#include "core/explore/explanation.h"

#include "core/support/text.h"

#include <bit>

namespace cawpe {
namespace {

constexpr int RoughSamples = 24;
constexpr int SharpSamples = 400;
constexpr int ListSamples = 100;
constexpr int MostListedReasons = 3;
constexpr int MostStepsShown = 7;
constexpr int LongestFact = 34;
/// A smaller contribution is not worth a word.
constexpr double LeastNotable = 0.01;

using SamplePtr = std::shared_ptr<const ShapleySample>;
/// A row's cells by their bits, so that a missing one equals itself.
using CellBits = std::vector<std::uint64_t>;

/// A row, and those who are asked about it.
struct Question {
    /// Tells the queries of one use from those of another.
    QString purpose;
    std::vector<double> cells;
    /// The split whose training rows are the background. Negative means all rows.
    int split;
    std::vector<ModelPtr> models;
    FittedCombiner combiner;
};

Seed sampleSeed(const Plan& plan)
{
    return plan.splits().front().seed.named("shapley");
}

std::vector<double> cellsOfRow(const Dataset& data, int row)
{
    std::vector<double> cells;
    for (const ColumnPtr& column : data.features)
        cells.push_back((*column)[row]);
    return cells;
}

ShapleySample drawSample(const PlanPtr& plan, int split, const CellBits& cells, int samples)
{
    const Dataset& data = plan->data();
    Dataset row = data.withRows({0});
    for (int feature = 0; feature < data.featureCount(); ++feature)
        row.features[feature] = data.features[feature]->withValues({std::bit_cast<double>(cells[feature])});
    return {row, split < 0 ? Rows(data) : plan->trainRows(split), samples, sampleSeed(*plan)};
}

QString factOf(const Dataset& data, const FeatureGroup& group, const std::vector<double>& cells)
{
    if (data.isSeries)
        return group.name;
    const Column& column = *data.features[group.first];
    const double cell = cells[group.first];
    const bool isPlainNumber =
        !column.isCategorical() && !column.type().isDate && !column.type().isTime && cell != std::floor(cell);
    if (std::isnan(cell))
        return fill(tr("%1 is blank"), group.name);
    return fill("%1 = %2", group.name,
                isPlainNumber ? roundedNumber(cell, std::abs(cell) < 1e4 ? 4 : 9) : column.textOf(cell));
}

/// `combined` is what the combiner says about the sample's rows.
Explanation explanationOf(const ShapleySample& sample, const Matrix& combined, const FittedCombiner& combiner)
{
    // The last of the made-up rows is the explained one.
    const int last = combined.rows() - 1;
    Explanation explanation{.answer = combiner.rule.decide(combined.row(last))};
    explanation.attribution = sample.attribute(combined, explanation.answer);
    const std::vector<double> cells = cellsOfRow(sample.rows(), last);
    for (const FeatureGroup& group : sample.groups()) {
        explanation.features << group.name;
        explanation.facts << factOf(sample.rows(), group, cells);
    }
    return explanation;
}

/// The facts that do most to raise the answer's probability, or to lower it if `direction` is -1.
QStringList strongestFacts(const Explanation& explanation, double direction, int most)
{
    QStringList facts;
    for (const int i : explanation.strongestFirst()) {
        if (direction * explanation.attribution.contributions[i] >= LeastNotable && facts.size() < most)
            facts << explanation.facts[i];
    }
    return facts;
}

/// None while it is worked out. The members are asked once, so that alpha and the combiner only blend their answers.
std::optional<Explanation> findExplanation(const View& view, const Question& question, int samples)
{
    const QString part = question.purpose + asText(samples);
    CellBits bits(question.cells.size());
    std::ranges::transform(question.cells, bits.begin(),
                           [](double cell) { return std::bit_cast<std::uint64_t>(cell); });
    const SamplePtr sample = view.queries->find(
        {2e-8 * samples * std::pow(view.data->featureCount(), 2), part},
        [](const Progress&, const PlanPtr& plan, int split, const CellBits& cells, int count) {
            return drawSample(plan, split, cells, count);
        },
        view.set.plan, question.split, bits, samples);
    if (!sample)
        return {};
    std::vector<std::shared_ptr<const Matrix>> answers;
    for (int j = 0; j < view.set.memberCount(); ++j)
        answers.push_back(view.queries->find(
            {samples == RoughSamples ? 1.0 : 5.0, part + view.set.members[j].id},
            [](const Progress& progress, const ModelPtr& model, const SamplePtr& asked) {
                return model->predict(Rows(asked->rows()), progress.stopToken());
            },
            question.models[j], sample));
    if (std::ranges::count(answers, nullptr) > 0)
        return {};
    MemberProbabilities members{Rows(sample->rows())};
    for (const auto& answer : answers)
        members.members.push_back(*answer);
    return explanationOf(*sample, question.combiner.combine(members), question.combiner);
}

Explanation explain(const View& view, const Question& question)
{
    const std::optional<Explanation> rough = findExplanation(view, question, RoughSamples);
    if (!rough)
        throw Pending();
    return findExplanation(view, question, SharpSamples).value_or(*rough);
}

QString shortened(const QString& fact)
{
    return fact.size() > LongestFact ? fact.first(LongestFact - 1) + "…" : fact;
}

} // namespace

std::vector<int> Explanation::strongestFirst() const
{
    std::vector<int> order = indices(int(facts.size()));
    std::ranges::stable_sort(order, std::greater(), [this](int i) { return std::abs(attribution.contributions[i]); });
    return order;
}

Explanation explainChosenRow(const View& view)
{
    const OutcomePtr outcome = view.outcome();
    view.requireModels();
    featureGroups(*view.data);
    const int split = outcome->plan().splitOfCase(view.chosenCase());
    Question question{.purpose = "chosen", .split = split, .combiner = outcome->combiners[split]};
    for (int j = 0; j < view.set.memberCount(); ++j)
        question.models.push_back(view.findSplitModel(j, split));
    if (std::ranges::count(question.models, nullptr) > 0)
        throw Pending();
    question.cells = cellsOfRow(*view.data, outcome->plan().caseRows()[view.chosenCase()]);
    return explain(view, question);
}

Explanation explainNewRow(const View& view, const std::vector<double>& cells)
{
    featureGroups(*view.data);
    const auto [models, combiner] = view.fittedEnsemble();
    return explain(view, {.purpose = "new", .cells = cells, .split = -1, .models = models, .combiner = combiner});
}

void addReasons(List& list, const Plan& plan, const FittedEnsemble& ensemble, const Dataset& rows, JobPool& pool,
                const Progress& progress)
{
    QMap<int, QString> reasons;
    for (const int row : list.rows) {
        progress.report(double(reasons.size()) / double(list.rows.size()));
        const ShapleySample sample(rows.withRows({row}), Rows(plan.data()), ListSamples, sampleSeed(plan));
        const Matrix combined = ensemble.predict(sample.rows(), pool, progress.stopToken()).probabilities;
        reasons[row] =
            strongestFacts(explanationOf(sample, combined, ensemble.combiner), 1, MostListedReasons).join("; ");
    }
    list.fields.insert(list.fields.begin() + 1 + rows.classCount(),
                       {.name = "reasons", .text = [reasons](int row) { return reasons[row]; }});
}

QString classPhrase(const Dataset& data, int label)
{
    static const QStringList vague{"yes", "no", "true", "false", "y", "n"};
    const QString& name = data.classes[label];
    bool isNumber = false;
    name.toDouble(&isNumber);
    return isNumber || vague.contains(name, Qt::CaseInsensitive) ? fill("%1 = %2", data.target, name) : name;
}

QString describeExplanation(const Explanation& explanation, const Dataset& data)
{
    const Attribution& attribution = explanation.attribution;
    const double direction = attribution.probability < attribution.base ? -1 : 1;
    const QStringList with = strongestFacts(explanation, direction, 2);
    const QStringList against = strongestFacts(explanation, -direction, 1);
    if (percent(attribution.base, 0) == percent(attribution.probability, 0)) {
        const QString level = fill(tr("The probability of “%1” stays near %2"), classPhrase(data, explanation.answer),
                                   percent(attribution.base, 0));
        return with.isEmpty() || against.isEmpty()
                   ? level + '.'
                   : fill(tr("%1, as %2 and %3 pull opposite ways."), level, with.first(), against.first());
    }
    const QString change =
        fill(direction > 0 ? tr("The probability of “%1” rises from %2 to %3")
                           : tr("The probability of “%1” falls from %2 to %3"),
             classPhrase(data, explanation.answer), percent(attribution.base, 0), percent(attribution.probability, 0));
    if (with.isEmpty())
        return fill(tr("%1, and no one feature does much of that."), change);
    return against.isEmpty()
               ? fill(tr("%1, mostly because %2."), change, listed(with))
               : fill(tr("%1, mostly because %2, even though %3."), change, listed(with), against.first());
}

Chart waterfallChart(const Explanation& explanation, const Dataset& data)
{
    const Attribution& attribution = explanation.attribution;
    Panel panel{.x = {.title = fill(tr("Probability of %1"), classPhrase(data, explanation.answer)),
                      .format = Axis::Percent,
                      .min = 0}};
    Bars bars{.horizontal = true};
    double reached = 0;
    double furthest = 0;
    const auto add = [&](const QString& name, double from, double to, Ink ink, const QString& label) {
        bars.bars.push_back({.position = double(bars.bars.size()),
                             .from = std::min(from, to),
                             .to = std::max(from, to),
                             .ink = ink,
                             .label = label,
                             .tip = name + '\n' + label});
        panel.y.categories << shortened(name);
        reached = to;
        furthest = std::max(furthest, to);
    };
    const auto addStep = [&](const QString& name, double change) {
        add(name, reached, reached + change, {change < 0 ? Ink::Bad : Ink::Good}, signedPoints(change));
    };
    add(tr("Base rate"), 0, attribution.base, Ink{Ink::Muted}.faded(0.6F), percent(attribution.base));
    const std::vector<int> order = explanation.strongestFirst();
    const int shown = std::ssize(order) > MostStepsShown ? MostStepsShown - 1 : int(order.size());
    for (const int i : std::span(order).first(shown))
        addStep(explanation.facts[i], attribution.contributions[i]);
    if (shown < std::ssize(order))
        addStep(fill(tr("%1 other features"), groupedNumber(std::ssize(order) - shown)),
                attribution.probability - reached);
    add(tr("This row"), 0, attribution.probability, Ink::ofClass(explanation.answer), percent(attribution.probability));
    panel.x.max = std::max(1.2 * furthest, 0.05); // Room for the labels.
    panel.marks = {bars};
    return {.subtitle = tr("Each feature's share of the change, in points"), .panels = {panel}};
}

} // namespace cawpe
