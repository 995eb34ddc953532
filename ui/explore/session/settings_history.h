#pragma once

#include "core/project/project.h"

#include <QUndoStack>

namespace cawpe {

/// Every choice that a result depends on.
struct Settings {
    Source source;
    Source test;
    Roles roles;
    Experiment experiment;

    bool hasSameData(const Settings& other) const
    {
        return source.table == other.source.table && test.table == other.test.table && roles == other.roles;
    }
    bool hasSamePlan(const Settings& other) const
    {
        return hasSameData(other) && experiment.protocol == other.experiment.protocol &&
               experiment.seed == other.experiment.seed;
    }
    bool operator==(const Settings&) const = default;
};

/// The settings, with undo and redo.
class SettingsHistory {
public:
    /// `onChange` gets the settings as they were before.
    explicit SettingsHistory(std::function<void(const Settings&)> onChange);

    const Settings& current() const { return m_current; }
    /// `what` completes "Undo ...". Consecutive changes that are `continuous`, as in a drag, are undone as one.
    void change(Settings next, const QString& what, bool continuous = false);
    /// Starts afresh, without calling `onChange`.
    void reset(Settings settings);
    QUndoStack& stack() { return m_stack; }

private:
    class Step;

    std::function<void(const Settings&)> m_onChange;
    Settings m_current;
    QUndoStack m_stack;
};

} // namespace cawpe
