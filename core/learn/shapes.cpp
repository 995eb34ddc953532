#include "core/learn/shapes.h"

#include "core/support/text.h"

namespace cawpe::lessons {
namespace {

using std::numbers::pi;

struct ShapeRule {
    const char* id;
    const char* name;
    int classes;
    /// The jitter's standard deviation at full noise.
    double jitter;
    Spot (*draw)(int label, Rng& rng);
};

Spot polar(double radius, double angle, int label)
{
    return {radius * std::cos(angle), radius * std::sin(angle), label};
}

Spot moon(int label, Rng& rng)
{
    const Spot arc = polar(0.5, rng.uniform(0, pi), label);
    const double side = label == 0 ? 1 : -1;
    return {side * (arc.x - 0.25), side * (1.4 * arc.y - 0.17), label};
}

Spot circle(int label, Rng& rng)
{
    return polar(label == 0 ? 0.74 : 0.32, rng.uniform(0, 2 * pi), label);
}

Spot spiral(int label, Rng& rng)
{
    const double along = std::sqrt(rng.uniform(0.01, 1));
    return polar(0.88 * along, 2.75 * pi * along + pi * label, label);
}

Spot quadrant(int label, Rng& rng)
{
    const double side = rng.below(2) == 0 ? 1 : -1;
    return {side * rng.uniform(0.05, 0.85), (label == 0 ? side : -side) * rng.uniform(0.05, 0.85), label};
}

Spot blob(int label, Rng& rng)
{
    const Spot centre = polar(0.5, pi / 2 + 2 * pi * label / 3, label);
    return {centre.x + 0.13 * rng.normal(), centre.y - 0.1 + 0.13 * rng.normal(), label};
}

Spot diagonal(int label, Rng& rng)
{
    const double first = rng.uniform(-0.88, 0.88);
    const double second = rng.uniform(-0.88, 0.88);
    return (first < second) == (label == 0) ? Spot{first, second, label} : Spot{second, first, label};
}

const std::array<ShapeRule, 6> Rules{{{"moons", QT_TRANSLATE_NOOP("cawpe", "Moons"), 2, 0.34, moon},
                                      {"circles", QT_TRANSLATE_NOOP("cawpe", "Circles"), 2, 0.26, circle},
                                      {"spirals", QT_TRANSLATE_NOOP("cawpe", "Spirals"), 2, 0.16, spiral},
                                      {"xor", QT_TRANSLATE_NOOP("cawpe", "XOR"), 2, 0.26, quadrant},
                                      {"blobs", QT_TRANSLATE_NOOP("cawpe", "Blobs"), 3, 0.36, blob},
                                      {"diagonal", QT_TRANSLATE_NOOP("cawpe", "Diagonal"), 2, 0.4, diagonal}}};

/// Reflects at the plane's edge, so that points do not pile up there.
double inside(double value)
{
    constexpr double Edge = 0.98;
    return std::clamp(std::abs(value) > Edge ? std::copysign(2 * Edge, value) - value : value, -Edge, Edge);
}

} // namespace

std::vector<Option> shapes()
{
    std::vector<Option> options;
    for (const ShapeRule& rule : Rules)
        options.push_back({rule.id, tr(rule.name)});
    return options;
}

std::vector<Spot> generateSpots(const ShapeOptions& options, Seed seed)
{
    const ShapeRule& rule = *std::ranges::find(Rules, options.shape, &ShapeRule::id);
    const int eachOther = std::max(2, int(options.rows / (options.imbalance + rule.classes - 1)));
    std::vector<Spot> spots;
    for (int label = 0; label < rule.classes; ++label) {
        // A stream for each class: more noise then moves the same points, and more rows only adds some.
        Rng rng(seed.named("spots").child(label));
        for (int i = 0; i < (label == 0 ? options.rows - (rule.classes - 1) * eachOther : eachOther); ++i) {
            Spot spot = rule.draw(label, rng);
            spot.x = inside(spot.x + options.noise * rule.jitter * rng.normal());
            spot.y = inside(spot.y + options.noise * rule.jitter * rng.normal());
            spots.push_back(spot);
        }
    }
    return spots;
}

Dataset planeDataset(const std::vector<Spot>& spots, const QString& name)
{
    Dataset data{.name = name, .target = "class"};
    std::vector<double> x;
    std::vector<double> y;
    for (const Spot& spot : spots) {
        x.push_back(spot.x);
        y.push_back(spot.y);
        data.labels.push_back(spot.label);
        while (data.classCount() <= spot.label)
            data.classes << spotClassName(data.classCount());
    }
    data.features = {Column::numeric("x", std::move(x)), Column::numeric("y", std::move(y))};
    return data;
}

QString spotClassName(int label)
{
    return QChar('A' + label);
}

} // namespace cawpe::lessons
