#pragma once

#include "core/project/figure_edits.h"

#include <QStringList>

#include <cmath>
#include <functional>
#include <optional>
#include <variant>
#include <vector>

namespace cawpe {

/// A colour by what it means. The renderer's theme decides how it looks.
struct Ink {
    enum Role {
        Strong, ///< The ensemble, or whatever the chart is about.
        Muted,  ///< Context and reference lines.
        Accent,
        Good,
        Bad,
        Member, ///< The palette of members and other series, by `index`.
        Class,  ///< The palette of classes, by `index`.
        Chosen, ///< By the user. `index` is 0xRRGGBB.
    };

    Role role = Strong;
    int index = 0;
    float opacity = 1;

    static Ink member(int index) { return {Member, index}; }
    static Ink ofClass(int index) { return {Class, index}; }
    Ink faded(float share) const { return {role, index, opacity * share}; }
    bool operator==(const Ink&) const = default;
};

struct Tick {
    double value;
    QString label;

    bool operator==(const Tick&) const = default;
};

struct Axis {
    enum Format { Number, Integer, Percent, Points /**< A difference of fractions, times 100. */ };

    QString title;
    Format format = Number;
    /// NaN fits the marks, out to a round number. A min above max runs the axis backwards.
    double min = NAN;
    double max = NAN;
    /// A fitted axis spans at least this much, so that noise is not magnified into a trend.
    double leastSpan = 0;
    /// If any, category i is centred on value i, and runs left to right or top to bottom.
    QStringList categories;
    /// Replaces the round ticks, for a scale that the builder has transformed.
    std::vector<Tick> ticks;
    bool hidden = false;
    /// On such a scale, the value that a position stands for.
    double (*valueAt)(double position) = nullptr;
    /// `max` leaves room for the marks to move under a slider, which print does not need.
    bool hasSpareRoom = false;
};

struct Line {
    /// A named mark gets an entry in the legend.
    QString name;
    Ink ink;
    /// A NaN leaves a gap.
    std::vector<double> x;
    std::vector<double> y;
    double width = 2;
    bool dashed = false;
    bool markers = false;
    /// On a transformed scale, what each x stands for in tooltips and CSV.
    std::vector<double> trueX;
    /// Follows its name in the legend.
    QString note;
};

struct Band {
    QString name;
    Ink ink;
    std::vector<double> x;
    std::vector<double> low;
    std::vector<double> high;
    std::vector<double> trueX;
};

struct Bar {
    /// The centre on the other axis.
    double position;
    double from;
    double to;
    Ink ink;
    /// Written past the bar's end. Leave room with the axis's max.
    QString label;
    QString tip;
    /// Reported when the mark is clicked, if not negative.
    int key = -1;
    /// A whisker, if not NaN.
    double low = NAN;
    double high = NAN;
};

struct Bars {
    /// Its legend entry takes the first bar's ink.
    QString name;
    std::vector<Bar> bars;
    bool horizontal = false;
    /// In units of the position axis.
    double thickness = 0.66;
    /// Draws a dot at `to` in place of each bar, for an axis that does not start at zero.
    bool asDots = false;
};

struct Point {
    float x;
    float y;
    Ink ink;
    /// The radius, in the chart's pixels.
    float size = 3.5;
    int key = -1;
    /// Outlined, to stand out.
    bool ringed = false;
};

struct Points {
    QString name;
    std::vector<Point> points;
    /// The tooltip of points[i]. It may be called long after the chart was built, so it owns what it captures.
    std::function<QString(int i)> tip;
};

struct Cell {
    /// The column and row: the cell is centred on these and is one unit square.
    int x;
    int y;
    double value;
    /// Its opacity carries the magnitude.
    Ink ink;
    /// Left out when the cell is too small for it.
    QString label;
    int key = -1;
    bool outlined = false;
};

/// Explains a heat map's shades. A tick's value is an opacity of `ink`.
struct ColourBar {
    QString title;
    Ink ink;
    std::vector<Tick> ticks;
};

/// A heat map.
struct Cells {
    QString name;
    std::vector<Cell> cells;
    std::function<QString(int i)> tip;
    /// Drawn in print, which has no tooltips.
    std::vector<ColourBar> colourBars;
};

/// A dense grid drawn as a picture, such as decision regions. Values run row by row from (left, bottom).
struct Raster {
    double left;
    double right;
    double bottom;
    double top;
    int columns;
    int rows;
    /// Indexed by `inkOf`. `inkNames` says what each stands for, in tooltips and CSV.
    std::vector<Ink> inks;
    QStringList inkNames;
    std::vector<int> inkOf;
    /// From 0 (the background) to 1 (the ink).
    std::vector<float> strength;
    bool smooth = true;
};

/// A line right across the plot.
struct Rule {
    bool vertical;
    double value;
    Ink ink{Ink::Muted};
    QString label;
    bool dashed = true;
    /// Draws a grip, to show that it can be dragged.
    bool handle = false;
};

struct Note {
    double x;
    double y;
    QString text;
    Ink ink;
    /// The side of (x, y) on which the text stands.
    Qt::Alignment side = Qt::AlignCenter;
};

using Mark = std::variant<Line, Band, Bars, Points, Cells, Raster, Rule, Note>;

struct Panel {
    QString title;
    Axis x;
    Axis y;
    /// Drawn in order.
    std::vector<Mark> marks;
    bool square = false;
};

struct LegendEntry {
    enum Symbol { Swatch, Dot, Stroke, Dashes, None };

    QString name;
    Ink ink;
    Symbol symbol = Swatch;
    /// Of a line.
    double width = 2;
    QString note;
};

/// A chart as a value. One renderer draws it for the screen and for every file. All of its text is literal.
struct Chart {
    /// Says what the chart answers.
    QString title;
    QString subtitle;
    /// Several make small multiples, laid out to suit the space.
    std::vector<Panel> panels;
    /// Entries beyond those of the named marks.
    std::vector<LegendEntry> legend;
    /// Shown when there are no panels: why, and what comes next.
    QString message;
    /// Says what the chart shows, in the manner of a paper.
    QString caption;
    /// Ends the caption: the data, and how it was tested.
    QString source;
    LegendPlace legendPlace = LegendPlace::Above;
    /// What the numbers on the axes stand for.
    QStringList key;
    /// In place of panels, whole charts side by side.
    std::vector<Chart> parts;
};

} // namespace cawpe
