#pragma once

#include "core/figures/chart.h"
#include "core/lessons/demos/trial.h"

namespace cawpe::lessons {

/// Different learners that a lesson combines, with short names for them.
struct LineUp {
    Option option;
    QStringList names;
    std::vector<Recipe> recipes;

    int size() const { return int(recipes.size()); }
};

/// "five" (quick and varied), "seven" (the tutorial's) or "cawpe-s".
const LineUp& lineUp(const QString& id);
Control lineUpControl(const QString& initial);
/// A bar for each member, in its colour.
Panel weightsPanel(const QStringList& names, const Series& weights, const QString& title = {});
/// CAWPE's test accuracy at each of `alphas`, when it believes the members to have `accuracies`.
Series accuracyByAlpha(const Ballots& test, const Series& accuracies, const Series& alphas);
/// One value for each stop of Control::alpha(), on the scale of alphaAxis().
Line alphaLine(Line style, const Series& values);
const Series& alphaStops();

} // namespace cawpe::lessons
