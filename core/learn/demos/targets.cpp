#include "core/learn/demos/all.h"
#include "core/learn/demos/drawing.h"

namespace cawpe::lessons {
namespace {

constexpr int Shots = 200;
constexpr int ShotsDrawn = 30;

struct Archer {
    QString id;
    QString name;
    /// The distance from the bullseye to where the shots centre.
    double bias;
    double spread;
};

struct Volley {
    Points shots;
    double squaredBias = 0;
    double variance = 0;
};

/// Each shot is the mean of `members` arrows.
Volley shoot(const Archer& archer, int members, Ink ink, Seed seed)
{
    Numbers x(Shots, archer.bias * 0.8);
    Numbers y(Shots, archer.bias * 0.6);
    Volley volley;
    for (int shot = 0; shot < Shots; ++shot) {
        Rng rng(seed.named(archer.id.toStdString()).child(shot));
        for (int member = 0; member < members; ++member) {
            x[shot] += archer.spread * rng.normal() / members;
            y[shot] += archer.spread * rng.normal() / members;
        }
        if (shot < ShotsDrawn)
            volley.shots.points.push_back({float(x[shot]), float(y[shot]), ink, 3.6F});
    }
    for (const Numbers& along : {x, y}) {
        volley.squaredBias += std::pow(mean(along), 2);
        volley.variance += sampleVariance(along);
    }
    return volley;
}

Panel targetPanel(const QString& title)
{
    Panel panel = planePanel(title);
    for (const double radius : {0.1, 0.38, 0.66, 0.94}) {
        Line ring{.ink = {radius < 0.2 ? Ink::Bad : Ink::Muted}, .width = radius < 0.2 ? 2.0 : 1.0};
        for (const double turn : evenSteps(0, 1, 1.0 / 64)) {
            ring.x.push_back(radius * std::cos(2 * std::numbers::pi * turn));
            ring.y.push_back(radius * std::sin(2 * std::numbers::pi * turn));
        }
        panel.marks.emplace_back(ring);
    }
    return panel;
}

/// The four targets and their errors.
std::pair<Chart, Chart> range(int members, Seed seed, Facts& facts)
{
    const std::vector<Archer> archers{{"steady", tr("Low bias, low variance"), 0, 0.07},
                                      {"shaky", tr("Low bias, high variance"), 0, 0.3},
                                      {"skewed", tr("High bias, low variance"), 0.42, 0.07},
                                      {"hopeless", tr("High bias, high variance"), 0.42, 0.3}};
    Chart targets{.title = members == 1 ? tr("Four archers, one arrow a shot")
                                        : fill(tr("Four archers, each shot the average of %1 arrows"), members)};
    Panel errors{.y = {.title = tr("Mean squared distance from the bullseye"), .min = 0, .max = 0.45}};
    Bars single{tr("With one arrow")};
    Bars bias{tr("Bias²")};
    Bars variance{tr("Variance")};
    for (const Archer& archer : archers) {
        const Volley volley = shoot(archer, members, {Ink::Accent}, seed);
        const QString letter = QChar('A' + int(targets.panels.size()));
        targets.panels.push_back(targetPanel(fill("%1. %2", letter, archer.name)));
        const auto place = double(errors.x.categories.size());
        if (members > 1) {
            const Ink ghost = Ink{Ink::Muted}.faded(0.3F);
            const Volley alone = shoot(archer, 1, ghost, seed);
            targets.panels.back().marks.emplace_back(alone.shots);
            single.bars.push_back({place, 0, alone.squaredBias + alone.variance, ghost});
        }
        targets.panels.back().marks.emplace_back(volley.shots);

        const double error = volley.squaredBias + volley.variance;
        errors.x.categories << letter;
        bias.bars.push_back({place, 0, volley.squaredBias, Ink::member(1)});
        variance.bars.push_back({place, volley.squaredBias, error, Ink::member(0), fixedNumber(error, 2)});
        facts[archer.id] = Fact::number(error, 2);
    }
    errors.marks = {bias, variance};
    if (members > 1)
        errors.marks.insert(errors.marks.begin(), single);
    return {targets, {.title = tr("What makes up the error?"), .panels = {errors}}};
}

Scene playTargets(DemoContext& context)
{
    Facts alone;
    Facts facts;
    const auto [targetsBefore, errorsBefore] = range(1, context.seed(), alone);
    const auto [targets, errors] = range(context.integer("members"), context.seed(), facts);
    facts["shaky_alone"] = alone["shaky"];
    facts["skewed_alone"] = alone["skewed"];
    return {{{targets, targetsBefore, 3}, {errors, errorsBefore, 2}}, facts};
}

} // namespace

Demo targetsDemo()
{
    return {"targets",
            {Control::whole("members", tr("Arrows averaged"), 10, 1, 50, tr("How many arrows make one shot."))},
            {"targets", "errors"},
            {"steady", "shaky", "skewed", "hopeless", "shaky_alone", "skewed_alone"},
            playTargets};
}

} // namespace cawpe::lessons
