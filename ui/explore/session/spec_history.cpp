#include "ui/explore/session/spec_history.h"

#include <utility>

namespace cawpe {

class SpecHistory::Step : public QUndoCommand {
public:
    Step(SpecHistory& history, RunSpec after, const QString& what, bool continuous)
        : QUndoCommand(what), m_history(history), m_before(history.m_current), m_after(std::move(after)),
          m_continuous(continuous)
    {
    }

    void undo() override { apply(m_before); }
    void redo() override { apply(m_after); }
    int id() const override { return m_continuous ? 1 : -1; }
    bool mergeWith(const QUndoCommand* next) override
    {
        if (next->text() != text())
            return false;
        m_after = static_cast<const Step*>(next)->m_after;
        return true;
    }

private:
    void apply(RunSpec spec)
    {
        // Undo does not unsee the test scores.
        spec.experiment.tunedOnTest |= m_history.m_current.experiment.tunedOnTest;
        m_history.m_onChange(std::exchange(m_history.m_current, std::move(spec)));
    }

    SpecHistory& m_history;
    RunSpec m_before;
    RunSpec m_after;
    bool m_continuous;
};

SpecHistory::SpecHistory(std::function<void(const RunSpec&)> onChange) : m_onChange(std::move(onChange))
{
    m_stack.setUndoLimit(200);
}

void SpecHistory::change(RunSpec next, const QString& what, bool continuous)
{
    if (next != m_current)
        m_stack.push(new Step(*this, std::move(next), what, continuous));
}

void SpecHistory::reset(RunSpec spec)
{
    m_stack.clear();
    m_current = std::move(spec);
}

} // namespace cawpe
