#pragma once

#include "core/charts/marks.h"
#include "core/learn/demos/demo_split.h"
#include "core/support/text.h"

namespace cawpe::lessons {

inline constexpr int PlaneCells = 96;

/// The centres of a PlaneCells x PlaneCells grid over the plane, row by row from the bottom left, as rows that a
/// model of `like` can predict.
Dataset planeGrid(const Dataset& like);
Panel planePanel(const QString& title = {});
/// For a plane with no regions to show where it ends.
Line planeOutline();
Raster planeRegions(MatrixView gridProbabilities, const QStringList& classes);
/// Rows of a plane dataset, in their classes' colours.
Points planePoints(const Rows& rows, float size = 3.5);

/// Trains on `rows` points of the context's "shape" and "noise", and tests on 1,000 more.
DemoSplit planeSplit(const DemoContext& context, int rows);

/// An axis of percentages or points that holds `values`, spans `leastSpan` and ends on round numbers.
Axis axisAround(const QString& title, Axis::Format format, const Numbers& values, double leastSpan = 0.06);
Axis accuracyAxis(const Numbers& values);
/// `style` through (1, values[0]), (2, values[1]), ...
Line countedLine(Line style, const Numbers& values);
/// "1", "2", ... up to `count`.
QStringList numerals(int count);
/// A large dot with a label above it.
void markPoint(Panel& panel, double x, double y, const QString& label, Ink ink);
/// A vertical line with a grip.
Rule handleAt(double x, const QString& label);
/// Sets the control `key` to the pointer's x.
std::function<QMap<QString, double>(Touch)> dragAlongX(const QString& key);

/// One row of a strip chart: a faint dot for each repeat and a large one for their mean.
struct Strip {
    QString name;
    Ink ink;
    Numbers values;
};

/// Accuracies, or with Axis::Points their differences. Only the first `shownBeforeAnswer` show before a prediction.
SceneChart stripFigure(Chart chart, const std::vector<Strip>& strips, int shownBeforeAnswer,
                       const Axis& axis = {tr("Accuracy on the test rows"), Axis::Percent});

/// One column for each share, coloured by whether it is above one half.
Bars majorityBars(const Numbers& shares, Ink above, Ink below);

} // namespace cawpe::lessons
