#include "core/explore/explanation.h"

#include "core/support/text.h"

#include <bit>

namespace cawpe {
namespace {

constexpr int RoughSamples = 24;
constexpr int SharpSamples = 400;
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

ShapleySample drawSample(const PlanPtr& plan, int split, const CellBits& cells, int samples)
{
    const Dataset& data = plan->data();
    Dataset row = data.withRows({0});
    for (int feature = 0; feature < data.featureCount(); ++feature)
        row.features[feature] = data.features[feature]->withValues({std::bit_cast<double>(cells[feature])});
    return {row, split < 0 ? Rows(data) : plan->trainRows(split), samples,
            plan->splits().front().seed.named("shapley")};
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
    const Matrix combined = question.combiner.combine(members);
    // The last of the made-up rows is the explained one.
    Explanation explanation{.answer = question.combiner.rule.decide(combined.row(combined.rows() - 1))};
    explanation.attribution = sample->attribute(combined, explanation.answer);
    for (const FeatureGroup& group : sample->groups()) {
        explanation.features << group.name;
        explanation.facts << factOf(*view.data, group, question.cells);
    }
    return explanation;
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
    for (const ColumnPtr& column : view.data->features)
        question.cells.push_back((*column)[outcome->plan().caseRows()[view.chosenCase()]]);
    return explain(view, question);
}

Explanation explainNewRow(const View& view, const std::vector<double>& cells)
{
    featureGroups(*view.data);
    const auto [models, combiner] = view.fittedEnsemble();
    return explain(view, {.purpose = "new", .cells = cells, .split = -1, .models = models, .combiner = combiner});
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
    QStringList with;
    QStringList against;
    for (const int i : explanation.strongestFirst()) {
        const double push = direction * attribution.contributions[i];
        if (push >= LeastNotable && with.size() < 2)
            with << explanation.facts[i];
        if (push <= -LeastNotable && against.isEmpty())
            against << explanation.facts[i];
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
