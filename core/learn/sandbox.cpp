#include "core/learn/sandbox.h"

#include "core/evaluation/run_spec.h"
#include "core/learn/demos/demo_ensembles.h"
#include "core/learn/demos/drawing.h"
#include "core/support/files.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace cawpe::lessons {
namespace {

constexpr auto Blank = "blank";
constexpr int FileFormat = 1;
constexpr qint64 MostFileBytes = 1'000'000;
constexpr int MostGenerated = 400;

auto within(double radius, double x, double y)
{
    return [=](const Spot& spot) { return std::hypot(spot.x - x, spot.y - y) < radius; };
}

QJsonArray toJson(const std::vector<Spot>& spots)
{
    QJsonArray list;
    for (const Spot& spot : spots)
        list.append(QJsonArray{spot.x, spot.y, spot.label});
    return list;
}

std::vector<Spot> spotsFrom(const QJsonArray& list, int most)
{
    if (list.size() > most)
        throw InputError(fill(tr("It has more than %1 points of one kind."), most));
    std::vector<Spot> spots;
    for (const QJsonValue point : list) {
        const Spot spot{.x = point[0].toDouble(NAN), .y = point[1].toDouble(NAN), .label = point[2].toInt(-1)};
        if (!(std::abs(spot.x) <= 1 && std::abs(spot.y) <= 1) || spot.label < 0 || spot.label >= MostSpotClasses)
            throw InputError(fill(tr("Point %1 is off the plane, or has no class."), spots.size() + 1));
        spots.push_back(spot);
    }
    return spots;
}

} // namespace

Sandbox::Sandbox() : m_members(demoEnsemble("five").recipes)
{
    for (const Control& control : controls())
        m_settings[control.param.key] = control.param.initial;
    generate();
}

Sandbox Sandbox::read(const QString& path)
{
    const QFileInfo file(path);
    const QJsonObject saved =
        QJsonDocument::fromJson(file.size() > MostFileBytes ? QByteArray() : readWholeFile(path)).object();
    if (saved["sandbox"].toInt() != FileFormat)
        throw InputError(fill(tr("%1 is not a sandbox that this version can open."), file.fileName()));
    try {
        Sandbox sandbox;
        sandbox.m_settings = Demo{.id = "sandbox", .controls = controls()}.complete(
            Recipe::parse(saved["settings"].toString()).settings);
        sandbox.setMembers(Recipe::parseList(saved["members"].toString()));
        sandbox.m_seed = saved["seed"].toInteger();
        sandbox.m_generated = spotsFrom(saved["generated"].toArray(), MostGenerated);
        sandbox.m_painted = spotsFrom(saved["painted"].toArray(), MostPainted);
        sandbox.pointsChanged();
        protectInput(path, FileKind::Sandbox);
        return sandbox;
    } catch (const InputError& error) {
        throw InputError(fill("%1: %2", file.fileName(), error.message()));
    }
}

void Sandbox::save(const QString& path) const
{
    saveAtomically(path, fileContent(), FileKind::Sandbox);
}

QByteArray Sandbox::fileContent() const
{
    QStringList members;
    std::ranges::transform(m_members, std::back_inserter(members), &Recipe::toText);
    const QJsonObject saved{{"sandbox", FileFormat},
                            {"settings", Recipe{"sandbox", m_settings}.toText()},
                            {"members", members.join(',')},
                            {"seed", qint64(m_seed)},
                            {"generated", toJson(m_generated)},
                            {"painted", toJson(m_painted)}};
    return QJsonDocument(saved).toJson(QJsonDocument::Compact);
}

void Sandbox::setMembers(std::vector<Recipe> members)
{
    checkLessonMembers(members, 1);
    m_members = std::move(members);
}

const std::vector<Control>& Sandbox::controls()
{
    static const std::vector<Control> all = [] {
        Control shape = shapeControl("moons");
        shape.param.choices << Blank;
        shape.labels << tr("None");
        return std::vector<Control>{shape,
                                    Control::among("rows", tr("Points"), 160, evenSteps(20, MostGenerated, 20),
                                                   tr("How many points are generated.")),
                                    noiseControl(0.35),
                                    Control::among("imbalance", tr("Imbalance"), 1, {1, 1.5, 2, 3, 5, 10, 20},
                                                   tr("How many times as common class A is as each other.")),
                                    Control::alpha(DefaultAlpha)};
    }();
    return all;
}

void Sandbox::set(const QString& key, const QString& value)
{
    m_settings[key] = value;
    if (key != "alpha")
        generate();
}

Experiment Sandbox::experiment() const
{
    return {.members = choicesOf(m_members), .alpha = m_settings["alpha"].toDouble()};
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
    m_painted.push_back({.x = std::clamp(spot.x, -1.0, 1.0), .y = std::clamp(spot.y, -1.0, 1.0), .label = spot.label});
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
    return {.demo = &findDemo("regions"),
            .settings = {{"alpha", m_settings["alpha"]}},
            .ownData = m_dataset,
            .ownMembers = m_members};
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
        marks = {planeOutline()};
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
