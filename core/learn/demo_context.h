#pragma once

#include "core/data/dataset.h"
#include "core/learn/demo.h"
#include "core/support/error.h"
#include "core/support/random.h"

#include <QCache>
#include <QDeadlineTimer>

#include <any>
#include <mutex>

namespace cawpe::lessons {

/// What an entry counts against a DemoCache's room: a few megabytes, or one split's worth.
enum class Bulk { Large = 10, Small = 1 };

/// Recent fits, so that refining a scene or moving a slider back repeats no work. Safe to share between threads.
class DemoCache {
public:
    /// Empty if the key is not kept.
    std::any find(const QString& key);
    /// `source` is held with the value, so that its address in the key cannot be reused.
    void keep(const QString& key, std::any value, DatasetPtr source, Bulk bulk);

private:
    std::mutex m_mutex;
    QCache<QString, std::pair<std::any, DatasetPtr>> m_entries{160};
};

/// All that decides a scene.
struct DemoInput {
    const Demo* demo;
    ControlValues settings;
    std::uint64_t seed = 0;
    /// Stands in for the demonstration's "data" setting.
    DatasetPtr ownData;
    /// If any, they stand in for its "learners" setting.
    std::vector<Recipe> ownMembers;

    bool operator==(const DemoInput&) const = default;
};

/// Plays a demonstration, adding repeats to those in `cache` until `deadline`. Play it again while Scene::progress is
/// below 1: the finished scene does not depend on the deadlines.
Scene play(const DemoInput& input, DemoCache& cache, QDeadlineTimer deadline = QDeadlineTimer::Forever,
           const std::stop_token& stop = {});

/// What a demonstration works with while it plays.
class DemoContext {
public:
    DemoContext(const DemoInput& input, DemoCache& cache, QDeadlineTimer deadline, std::stop_token stop);

    QString word(const QString& key) const { return m_settings[key]; }
    double number(const QString& key) const { return word(key).toDouble(); }
    int integer(const QString& key) const { return int(number(key)); }
    bool isOn(const QString& key) const { return word(key) == "on"; }
    /// A setting as its control shows it.
    QString shown(const QString& key) const { return m_input.demo->control(key).fact(word(key)).text; }
    const ControlValues& settings() const { return m_settings; }
    Seed seed() const { return {m_input.seed}; }
    const std::stop_token& stop() const { return m_stop; }
    double progress() const { return m_progress; }
    /// The user's dataset, sampled if it is large, or else the one that the "data" setting names.
    DatasetPtr data();
    /// Null unless the user has given one.
    const DatasetPtr& ownData() const { return m_input.ownData; }
    const std::vector<Recipe>& ownMembers() const { return m_input.ownMembers; }

    /// make(), or what it gave when the controls that refit last stood as they do now.
    template <typename Make>
    auto kept(const QString& name, Make make, Bulk bulk = Bulk::Large)
    {
        using Value = std::shared_ptr<const decltype(make())>;
        const QString key = keyFor(name);
        if (const std::any found = m_cache.find(key); found.has_value())
            return std::any_cast<Value>(found);
        const Value value = std::make_shared<decltype(make())>(make());
        m_cache.keep(key, value, m_input.ownData, bulk);
        return value;
    }

    /// make(0), make(1), ...: at least one, and as many of `count` as are kept or fit before the deadline.
    /// `variant` names whatever else the results depend on.
    template <typename Make>
    auto repeated(int count, Make make, const QString& variant = {})
    {
        using Values = std::vector<decltype(make(0))>;
        const QString key = keyFor("repeats " + variant);
        const std::any found = m_cache.find(key);
        Values values = found.has_value() ? std::any_cast<Values>(found) : Values();
        while (values.empty() || (std::ssize(values) < count && !m_deadline.hasExpired())) {
            throwIfStopped(m_stop);
            values.push_back(make(int(values.size())));
        }
        m_cache.keep(key, values, m_input.ownData, Bulk::Large);
        m_progress *= double(values.size()) / count;
        return values;
    }

private:
    QString keyFor(const QString& name) const;

    const DemoInput& m_input;
    const ControlValues m_settings;
    DemoCache& m_cache;
    const QDeadlineTimer m_deadline;
    const std::stop_token m_stop;
    double m_progress = 1;
};

} // namespace cawpe::lessons
