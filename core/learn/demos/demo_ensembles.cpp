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
    DemoEnsemble demoEnsemble{std::move(option), {}, recipes};
    for (const Member& member : nameMembers(recipes))
        demoEnsemble.names << member.name;
    return demoEnsemble;
}

const std::vector<DemoEnsemble>& lineUps()
{
    static const std::vector<DemoEnsemble> all{
        named({"five", tr("Five quick learners")},
              Recipe::parseList("logistic:penalty=0.5,c45,knn:k=5,naive-bayes,svm-rbf")),
        named({"seven", tr("The seven")}, presetMembers({"seven"})),
        named({"cawpe-s", tr("CAWPE-S")}, presetMembers({"cawpe-s"}))};
    return all;
}

} // namespace

const DemoEnsemble& demoEnsemble(const QString& id)
{
    return *std::ranges::find(lineUps(), id, [](const DemoEnsemble& one) { return one.option.id; });
}

Control ensembleControl(const QString& initial)
{
    std::vector<Option> options;
    for (const DemoEnsemble& one : lineUps())
        options.push_back(one.option);
    Control control = Control::choice("learners", tr("Members"), options, tr("The learners that are combined."));
    control.param.initial = initial;
    return control;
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
