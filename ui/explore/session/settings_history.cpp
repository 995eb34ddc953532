#include "ui/explore/session/settings_history.h"

#include <utility>

namespace cawpe {

class SettingsHistory::Step : public QUndoCommand {
public:
    Step(SettingsHistory& history, Settings after, const QString& what, bool continuous)
        : QUndoCommand(what), m_history(history), m_before(history.m_current), m_after(std::move(after)),
          m_continuous(continuous)
    {
    }

    void undo() override { apply(m_before); }
    void redo() override { apply(m_after); }
    int id() const override { return m_continuous ? 1 : -1; }
    bool mergeWith(const QUndoCommand* next) override
    {
        m_after = static_cast<const Step*>(next)->m_after;
        return true;
    }

private:
    void apply(Settings settings)
    {
        // Undo does not unsee the test scores.
        settings.experiment.tunedOnTest |= m_history.m_current.experiment.tunedOnTest;
        m_history.m_onChange(std::exchange(m_history.m_current, std::move(settings)));
    }

    SettingsHistory& m_history;
    Settings m_before;
    Settings m_after;
    bool m_continuous;
};

SettingsHistory::SettingsHistory(std::function<void(const Settings&)> onChange) : m_onChange(std::move(onChange))
{
    m_stack.setUndoLimit(200);
}

void SettingsHistory::change(Settings next, const QString& what, bool continuous)
{
    if (next != m_current)
        m_stack.push(new Step(*this, std::move(next), what, continuous));
}

void SettingsHistory::reset(Settings settings)
{
    m_stack.clear();
    m_current = std::move(settings);
}

} // namespace cawpe
