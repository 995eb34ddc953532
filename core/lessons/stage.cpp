#include "core/lessons/stage.h"

#include "core/lessons/lesson_data.h"

namespace cawpe::lessons {

std::any Memo::find(const QString& key)
{
    const std::scoped_lock lock(m_mutex);
    const auto* entry = m_entries.object(key);
    return entry ? entry->first : std::any();
}

void Memo::keep(const QString& key, std::any value, DatasetPtr source, Bulk bulk)
{
    const std::scoped_lock lock(m_mutex);
    m_entries.insert(key, new std::pair(std::move(value), std::move(source)), int(bulk));
}

Scene play(const Cue& cue, Memo& memo, QDeadlineTimer deadline, const std::stop_token& stop)
{
    Stage stage(cue, memo, deadline, stop);
    Scene scene = cue.demo->play(stage);
    scene.facts.insert(cue.demo->factsOf(stage.settings()));
    if (cue.ownData && cue.demo->takesOwnData())
        scene.facts["data"] = Fact::word(stage.data()->name, "own");
    scene.progress = stage.progress();
    return scene;
}

Stage::Stage(const Cue& cue, Memo& memo, QDeadlineTimer deadline, std::stop_token stop)
    : m_cue(cue), m_settings(cue.demo->complete(cue.settings)), m_memo(memo), m_deadline(deadline),
      m_stop(std::move(stop))
{
}

DatasetPtr Stage::data()
{
    return *kept(
        "data", [&] { return m_cue.ownData ? lessonSized(*m_cue.ownData) : lessonData(word("data"), seed()); },
        Bulk::Small);
}

QString Stage::keyFor(const QString& name) const
{
    QStringList parts{m_cue.demo->id, name, QString::number(m_cue.seed),
                      QString::number(quintptr(m_cue.ownData.get()))};
    for (const Control& control : m_cue.demo->controls) {
        if (control.refits)
            parts << word(control.param.key);
    }
    return parts.join(':');
}

} // namespace cawpe::lessons
