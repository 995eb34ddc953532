#include "core/learn/demo_context.h"

#include "core/learn/lesson_data.h"
#include "core/support/text.h"

namespace cawpe::lessons {

std::any DemoCache::find(const QString& key)
{
    const std::scoped_lock lock(m_mutex);
    const auto* entry = m_entries.object(key);
    return entry ? entry->first : std::any();
}

void DemoCache::keep(const QString& key, std::any value, DatasetPtr source, Bulk bulk)
{
    const std::scoped_lock lock(m_mutex);
    m_entries.insert(key, new std::pair(std::move(value), std::move(source)), int(bulk));
}

Scene play(const DemoInput& input, DemoCache& cache, QDeadlineTimer deadline, const std::stop_token& stop)
{
    DemoContext context(input, cache, deadline, stop);
    Scene scene = input.demo->play(context);
    scene.facts.insert(input.demo->factsOf(context.settings()));
    if (input.ownData && input.demo->takesOwnData())
        scene.facts["data"] = Fact::word(context.data()->name, "own");
    if (!input.ownMembers.empty())
        scene.facts["learners"] = Fact::word(listed(distinctIds(input.ownMembers)), "own");
    scene.progress = context.progress();
    return scene;
}

DemoContext::DemoContext(const DemoInput& input, DemoCache& cache, QDeadlineTimer deadline, std::stop_token stop)
    : m_input(input), m_settings(input.demo->complete(input.settings)), m_cache(cache), m_deadline(deadline),
      m_stop(std::move(stop))
{
}

DatasetPtr DemoContext::data()
{
    return *kept(
        "data", [&] { return m_input.ownData ? lessonSized(*m_input.ownData) : lessonData(word("data"), seed()); },
        Bulk::Small);
}

QString DemoContext::keyFor(const QString& name) const
{
    QStringList parts{m_input.demo->id, name, QString::number(m_input.seed),
                      QString::number(quintptr(m_input.ownData.get()))};
    for (const Control& control : m_input.demo->controls) {
        if (control.refits)
            parts << word(control.param.key);
    }
    for (const Recipe& member : m_input.ownMembers)
        parts << member.toText();
    return parts.join(':');
}

} // namespace cawpe::lessons
