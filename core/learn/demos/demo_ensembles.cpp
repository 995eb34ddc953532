#include "core/learn/demos/demo_ensembles.h"

#include "core/combiners/alpha.h"
#include "core/combiners/weighting.h"
#include "core/learners/presets.h"
#include "core/metrics/metrics.h"
#include "core/support/text.h"

namespace cawpe::lessons {
namespace {

DemoEnsemble named(Option option, const std::vector<Recipe>& recipes)
{
    DemoEnsemble ensemble{std::move(option), {}, recipes};
    for (const Member& member : nameMembers(recipes))
        ensemble.names << member.name;
    return ensemble;
}

} // namespace

const std::vector<DemoEnsemble>& demoEnsembles()
{
    static const std::vector<DemoEnsemble> all{
        named({"five", tr("Five quick learners")},
              Recipe::parseList("logistic:penalty=0.5,c45,knn:k=5,naive-bayes,svm-rbf")),
        named({"seven", tr("The seven")}, presetMembers({"seven"})),
        named({"cawpe-s", tr("CAWPE-S")}, presetMembers({"cawpe-s"}))};
    return all;
}

const DemoEnsemble& demoEnsemble(const QString& id)
{
    return *std::ranges::find(demoEnsembles(), id, [](const DemoEnsemble& one) { return one.option.id; });
}

DemoEnsemble membersOf(const DemoContext& context)
{
    return context.ownMembers().empty() ? demoEnsemble(context.word("learners")) : named({}, context.ownMembers());
}

Control ensembleControl(const QString& initial)
{
    std::vector<Option> options;
    for (const DemoEnsemble& one : demoEnsembles())
        options.push_back(one.option);
    Control control = Control::choice("learners", tr("Members"), options, tr("The learners that are combined."));
    control.param.initial = initial;
    return control;
}

QStringList withAccuracies(const QStringList& names, const Numbers& accuracies)
{
    QStringList labels;
    for (int j = 0; j < names.size(); ++j)
        labels << fill("%1 · %2", names[j], percent(accuracies[j], 0));
    return labels;
}

Panel weightsPanel(const QStringList& names, const Numbers& weights, const QString& title)
{
    Bars bars{.horizontal = true};
    for (int j = 0; j < names.size(); ++j)
        bars.bars.push_back({double(j), 0, weights[j], Ink::member(j), percent(weights[j], 0)});
    return {title,
            {tr("Weight"), Axis::Percent, 0, std::ranges::max(weights) < 0.45 ? 0.5 : 1},
            {.categories = names},
            {bars}};
}

Numbers accuracyByAlpha(const MemberProbabilities& test, const Numbers& accuracies, const Numbers& alphas)
{
    const std::vector<int> labels = test.rows.labels();
    Numbers scores;
    for (const double alpha : alphas)
        scores.push_back(accuracy(labels, decisions(blend(test.members, cawpeWeights(accuracies, alpha)))));
    return scores;
}

Line alphaLine(Line style, const Numbers& values)
{
    style.trueX = alphaStops();
    std::ranges::transform(style.trueX, std::back_inserter(style.x), alphaToPosition);
    style.y = values;
    return style;
}

const Numbers& alphaStops()
{
    static const Numbers stops = Control::alpha(0).stops;
    return stops;
}

} // namespace cawpe::lessons
