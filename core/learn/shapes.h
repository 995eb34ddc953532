#pragma once

#include "core/data/dataset.h"
#include "core/learn/control.h"
#include "core/support/random.h"

namespace cawpe::lessons {

/// A labelled point of the plane from -1 to 1.
struct Spot {
    double x;
    double y;
    int label;

    bool operator==(const Spot&) const = default;
};

inline constexpr int MostSpotClasses = 5;

struct ShapeOptions {
    /// The id of one of shapes().
    QString shape = "moons";
    int rows = 200;
    /// From 0 (clean) to 1 (the classes overlap heavily).
    double noise = 0.35;
    /// How many times as common the first class is as each other.
    double imbalance = 1;
};

std::vector<Option> shapes();
std::vector<Spot> generateSpots(const ShapeOptions& options, Seed seed);
/// Features x and y. Its classes are "A", "B", ... up to the highest label, so that a label keeps its colour.
Dataset planeDataset(const std::vector<Spot>& spots, const QString& name);
QString spotClassName(int label);

} // namespace cawpe::lessons
