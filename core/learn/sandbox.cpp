#include "core/learn/sandbox.h"

#include "core/evaluation/run_spec.h"
#include "core/learn/demos/demo_ensembles.h"
#include "core/learn/demos/drawing.h"

namespace cawpe::lessons {
namespace {

constexpr auto Blank = "blank";
const QStringList EnsembleKeys{"learners", "alpha"};

auto within(double radius, double x, double y)
{
    return [=](const Spot& spot) { return std::hypot(spot.x - x, spot.y - y) < radius; };
}

} // namespace

Sandbox::Sandbox()
{
    for (const Control& control : controls())
        m_settings[control.param.key] = control.param.initial;
    generate();
}

const std::vector<Control>& Sandbox::controls()
{
    static const std::vector<Control> all = [] {
        Control shape = shapeControl("moons");
        shape.param.choices << Blank;
        shape.labels << tr("None");
        std::vector<Control> made{
            shape,
            Control::among("rows", tr("Points"), 160, evenSteps(20, 400, 20), tr("How many points are generated.")),
            noiseControl(0.35),
            Control::among("imbalance", tr("Imbalance"), 1, {1, 1.5, 2, 3, 5, 10, 20},
                           tr("How many times as common class A is as each other."))};
        for (const QString& key : EnsembleKeys)
            made.push_back(findDemo("regions").control(key));
        return made;
    }();
    return all;
}

void Sandbox::set(const QString& key, const QString& value)
{
    m_settings[key] = value;
    if (!EnsembleKeys.contains(key))
        generate();
}

Experiment Sandbox::experiment() const
{
    return {.members = choicesOf(demoEnsemble(m_settings["learners"]).recipes),
            .alpha = m_settings["alpha"].toDouble()};
}

void Sandbox::drawAgain()
{
    ++m_seed;
    generate();
}

void Sandbox::paint(const Spot& spot)
{
    const auto isBeside = [&](const Spot& other) {
        return other.label == spot.label && within(0.055, spot.x, spot.y)(other);
    };
    if (isFull() || std::ranges::any_of(m_painted, isBeside))
        return;
    m_painted.push_back(spot);
    pointsChanged();
}

void Sandbox::erase(double x, double y)
{
    if (std::erase_if(m_generated, within(0.12, x, y)) + std::erase_if(m_painted, within(0.12, x, y)) > 0)
        pointsChanged();
}

void Sandbox::clear()
{
    m_painted.clear();
    set("shape", Blank);
}

std::vector<Spot> Sandbox::spots() const
{
    std::vector<Spot> all = m_generated;
    all.insert(all.end(), m_painted.begin(), m_painted.end());
    return all;
}

DemoInput Sandbox::input() const
{
    DemoInput input{.demo = &findDemo("regions"), .ownData = m_dataset};
    for (const QString& key : EnsembleKeys)
        input.settings[key] = m_settings[key];
    return input;
}

Chart Sandbox::canvas(const Scene* latest) const
{
    const Dataset data = planeDataset(spots(), {});
    Chart chart{tr("Paint here"), tr("Click or drag to add points. The members need two classes"), {planePanel()}};
    std::vector<Mark>& marks = chart.panels.front().marks;
    if (latest && m_dataset) {
        const Chart& ensemble = latest->figures[input().demo->figures.indexOf("ensemble")].chart;
        chart.title = ensemble.title;
        chart.subtitle = ensemble.subtitle;
        marks = {ensemble.panels.front().marks.front()};
    } else {
        marks = {Line{.ink = {Ink::Muted}, .x = {-1, 1, 1, -1, -1}, .y = {-1, -1, 1, 1, -1}, .width = 1}};
    }
    marks.emplace_back(planePoints(Rows(data), 4));
    chart.legend = classLegend(data.classCount() < 2 ? QStringList{spotClassName(0), spotClassName(1)} : data.classes);
    return chart;
}

void Sandbox::generate()
{
    const ShapeOptions options{m_settings["shape"], m_settings["rows"].toInt(), m_settings["noise"].toDouble(),
                               m_settings["imbalance"].toDouble()};
    m_generated = options.shape == Blank ? std::vector<Spot>() : generateSpots(options, {m_seed});
    pointsChanged();
}

void Sandbox::pointsChanged()
{
    Dataset data = planeDataset(spots(), tr("Sandbox"));
    const bool canFit = std::ranges::count_if(Rows(data).classCounts(), [](int count) { return count >= 2; }) >= 2;
    m_dataset = canFit ? std::make_shared<const Dataset>(std::move(data)) : nullptr;
}

} // namespace cawpe::lessons
