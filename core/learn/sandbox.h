#pragma once

#include "core/evaluation/run_spec.h"
#include "core/learn/demo_context.h"
#include "core/learn/shapes.h"

namespace cawpe::lessons {

/// Points on a plane, generated and painted, and how to combine what is fitted to them. A value.
class Sandbox {
public:
    static constexpr int MostPainted = 600;

    Sandbox();

    /// Throws InputError.
    static Sandbox read(const QString& path);
    void save(const QString& path) const;
    QByteArray fileContent() const;

    /// Those of the generator, then alpha.
    static const std::vector<Control>& controls();
    const ControlValues& settings() const { return m_settings; }
    /// A generator's setting replaces the generated points. Painted ones stay.
    void set(const QString& key, const QString& value);
    void drawAgain();
    const std::vector<Recipe>& members() const { return m_members; }
    /// Throws InputError for a bad recipe, or for none or too many.
    void setMembers(std::vector<Recipe> members);
    /// Adds a point, unless it is right beside one of its class or the plane is full.
    void paint(const Spot& spot);
    /// Removes the points around a place.
    void erase(double x, double y);
    void clear();

    std::vector<Spot> spots() const;
    bool isPainted() const { return !m_painted.empty(); }
    bool isFull() const { return std::ssize(m_painted) >= MostPainted; }
    /// Null until two classes have two points each.
    const DatasetPtr& dataset() const { return m_dataset; }
    /// Its members and alpha, for Explore.
    Experiment experiment() const;
    /// Plays the figures "members", "ensemble" and "weights". It needs a dataset.
    DemoInput input() const;
    /// The points as they are now, over the ensemble's regions in `latest`, which may be null.
    Chart canvas(const Scene* latest) const;

private:
    void generate();
    void pointsChanged();

    ControlValues m_settings;
    std::vector<Recipe> m_members;
    std::uint64_t m_seed = 0;
    std::vector<Spot> m_generated;
    std::vector<Spot> m_painted;
    DatasetPtr m_dataset;
};

} // namespace cawpe::lessons
