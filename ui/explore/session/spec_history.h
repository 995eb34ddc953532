#pragma once

#include "core/evaluation/run_spec.h"

#include <QUndoStack>

namespace cawpe {

/// The RunSpec, with undo and redo.
class SpecHistory {
public:
    /// `onChange` gets the spec as it was before.
    explicit SpecHistory(std::function<void(const RunSpec&)> onChange);

    const RunSpec& current() const { return m_current; }
    /// `what` completes "Undo ...". Consecutive changes that are `continuous`, as in a drag, are undone as one.
    void change(RunSpec next, const QString& what, bool continuous = false);
    /// Starts afresh, without calling `onChange`.
    void reset(RunSpec spec);
    QUndoStack& stack() { return m_stack; }

private:
    class Step;

    std::function<void(const RunSpec&)> m_onChange;
    RunSpec m_current;
    QUndoStack m_stack;
};

} // namespace cawpe
