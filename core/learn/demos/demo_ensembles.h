#pragma once

#include "core/charts/chart.h"
#include "core/learn/demos/demo_split.h"

namespace cawpe::lessons {

/// Different learners that a lesson combines, with short names for them.
struct DemoEnsemble {
    Option option;
    QStringList names;
    std::vector<Recipe> recipes;

    int size() const { return int(recipes.size()); }
};

const std::vector<DemoEnsemble>& demoEnsembles();
/// "five" (quick and varied), "seven" (the tutorial's) or "cawpe-s".
const DemoEnsemble& demoEnsemble(const QString& id);
/// The user's members, or else those that the "learners" setting names.
DemoEnsemble membersOf(const DemoContext& context);
Control ensembleControl(const QString& initial);
/// "Logistic · 84%".
QStringList withAccuracies(const QStringList& names, const Numbers& accuracies);
/// A bar for each member, in its colour.
Panel weightsPanel(const QStringList& names, const Numbers& weights, const QString& title = {});
/// CAWPE's test accuracy at each of `alphas`, when it believes the members to have `accuracies`.
Numbers accuracyByAlpha(const MemberProbabilities& test, const Numbers& accuracies, const Numbers& alphas);
/// One value for each stop of Control::alpha(), on the scale of alphaAxis().
Line alphaLine(Line style, const Numbers& values);
const Numbers& alphaStops();

} // namespace cawpe::lessons
