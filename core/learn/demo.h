#pragma once

#include "core/charts/chart.h"
#include "core/learn/control.h"

namespace cawpe::lessons {

class DemoContext;

/// Where the pointer is held down on a chart, in the data's coordinates.
struct Touch {
    int panel;
    double x;
    double y;
};

struct SceneChart {
    Chart chart;
    /// What stands in its place until the student has predicted, if the chart gives the answer away.
    std::optional<Chart> beforeAnswer;
    /// Its share of the room beside the other figures.
    int stretch = 1;
    /// The values that a drag asks for. They are then moved to their controls' nearest stops.
    std::function<QMap<QString, double>(Touch)> drag;

    /// Keeps the chart as it stands, with a question mark, as `beforeAnswer`.
    void hideWhatFollows();
    Panel& panel() { return chart.panels.front(); }
};

/// What a demonstration shows for one position of its controls.
struct Scene {
    /// One for each of Demo::figures.
    std::vector<SceneChart> figures;
    Facts facts;
    /// Below 1 while it rests on only some of its repeats.
    double progress = 1;
};

/// An experiment that a lesson's step can show.
struct Demo {
    QString id;
    std::vector<Control> controls;
    QStringList figures;
    /// The facts that it finds. Its controls are facts as well.
    QStringList facts;
    std::function<Scene(DemoContext&)> play;
    bool isRandom = true;
    /// Its figures stand one above another, and not side by side.
    bool isStacked = false;
    /// So many of the last figures show only in a step that names them.
    int extraFigures = 0;

    /// Throws InputError for an unknown key.
    const Control& control(const QString& key) const;
    /// `settings` with the defaults filled in. Throws InputError for an unknown key or a bad value.
    ControlValues complete(const ControlValues& settings) const;
    Facts factsOf(const ControlValues& complete) const;
    bool hasControl(const QString& key) const;
    /// True if the user's dataset can stand in for its own.
    bool takesOwnData() const { return hasControl("data"); }
    bool takesOwnMembers() const { return hasControl("learners"); }
};

const std::vector<Demo>& demos();
/// What a step of text alone shows: no figure, fact or control.
const Demo& noDemo();
/// Throws InputError for an unknown id.
const Demo& findDemo(const QString& id);

} // namespace cawpe::lessons
