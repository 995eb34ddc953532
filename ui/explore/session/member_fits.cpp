#include "ui/explore/session/member_fits.h"

#include "core/metrics/metrics.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

using Stage = FitState::Stage;

constexpr qsizetype CacheKilobytes = 256 << 10;

qsizetype kilobytes(const Predictions& predictions)
{
    std::size_t values = predictions.test.values().size();
    for (const Matrix& train : predictions.train)
        values += train.values().size();
    return qsizetype(values * sizeof(float) / 1024) + 1;
}

} // namespace

MemberFits::MemberFits(JobPool& pool, std::function<void()> onChange)
    : m_pool(pool), m_onChange(std::move(onChange)), m_cache(CacheKilobytes)
{
    m_timer.setInterval(30);
    m_timer.callOnTimeout([this] { poll(); });
}

MemberFits::~MemberFits()
{
    stop();
}

void MemberFits::setPlan(PlanPtr plan, const QString& key)
{
    stop();
    m_entries.clear();
    m_plan = std::move(plan);
    m_key = key;
}

void MemberFits::want(const std::vector<Member>& members)
{
    if (!m_plan)
        return;
    std::map<QString, Entry> wanted;
    std::vector<MemberRunPtr> started;
    for (const Member& member : members) {
        const QString recipe = member.recipe.toText();
        if (const PredictionsPtr* cached = m_cache.object(m_key + recipe); cached && !state(member.recipe).predictions)
            adopt(member.recipe, PredictionsPtr(*cached));
        wanted.insert(m_entries.extract(recipe));
        Entry& entry = wanted[recipe];
        entry.name = member.name;
        if (entry.run || entry.state.stage != Stage::Waiting)
            continue;
        entry.state.oversize = entry.mayBeOversize ? std::nullopt : oversize(*m_plan, member, m_pool.threads());
        if (entry.state.oversize)
            entry.state.stage = Stage::Held;
        else
            started.push_back(entry.run = std::make_shared<MemberRun>(m_plan, member.recipe));
    }
    stop();
    // An unticked member keeps its predictions, however large, so that ticking it never refits.
    std::erase_if(m_entries, [](const auto& entry) { return !entry.second.state.predictions; });
    m_entries.merge(wanted);
    startRuns(m_pool, started, RunOrder::QuickestFirst);
    m_timer.start();
}

void MemberFits::adopt(const Recipe& recipe, const PredictionsPtr& predictions)
{
    m_entries[recipe.toText()].state = {Stage::Done, 1, accuracy(m_plan->caseLabels(), predictions->testDecisions),
                                        predictions};
    m_cache.insert(m_key + recipe.toText(), new PredictionsPtr(predictions), kilobytes(*predictions));
}

void MemberFits::stop()
{
    for (auto& [recipe, entry] : m_entries) {
        if (entry.run) {
            entry.run->stop();
            update(recipe, entry);
        }
    }
}

void MemberFits::release(bool evenIfOversize)
{
    for (auto& [recipe, entry] : m_entries) {
        if (entry.state.stage == Stage::Stopped || (entry.state.stage == Stage::Held && evenIfOversize))
            entry = {.mayBeOversize = true};
    }
}

FitState MemberFits::state(const Recipe& recipe) const
{
    const auto entry = m_entries.find(recipe.toText());
    return entry == m_entries.end() ? FitState() : entry->second.state;
}

bool MemberFits::update(const QString& recipe, Entry& entry)
{
    const MemberRun::Status status = entry.run->status();
    const Stage stage = status.predictions        ? Stage::Done
                        : !status.error.isEmpty() ? Stage::Failed
                        : status.stopped          ? Stage::Stopped
                        : status.fitsDone > 0     ? Stage::Fitting
                                                  : Stage::Waiting;
    const bool changed = status.isOver() || status.testAccuracy != entry.state.testAccuracy;
    entry.state = {stage, status.fitsDone / double(entry.run->fitCount()), status.testAccuracy, status.predictions,
                   status.error};
    if (status.predictions)
        m_cache.insert(m_key + recipe, new PredictionsPtr(status.predictions), kilobytes(*status.predictions));
    if (status.isOver())
        entry.run = nullptr;
    return changed;
}

void MemberFits::poll()
{
    bool changed = false;
    bool running = false;
    for (auto& [recipe, entry] : m_entries) {
        changed = (entry.run && update(recipe, entry)) || changed;
        running = running || entry.run;
    }
    if (!running)
        m_timer.stop();
    if (changed)
        m_onChange();
}

Activity MemberFits::activity() const
{
    const Entry* current = nullptr;
    double spent = 0;
    double left = 0;
    for (const auto& [recipe, entry] : m_entries) {
        spent += entry.state.predictions ? entry.state.predictions->seconds : 0;
        if (!entry.run)
            continue;
        const MemberRun::Status status = entry.run->status();
        spent += status.seconds;
        left += (entry.run->fitCount() - status.fitsDone) *
                (status.fitsDone > 0 ? status.seconds / status.fitsDone : entry.run->cost().seconds);
        if (!current || std::pair(-entry.state.fraction, entry.run->cost().seconds) <
                            std::pair(-current->state.fraction, current->run->cost().seconds))
            current = &entry;
    }
    if (!current)
        return {};
    return {fill(tr("Fitting %1, %2 of %3, about %4 left"), current->name, current->run->status().fitsDone,
                 current->run->fitCount(), roughDuration(left / m_pool.threads())),
            spent / std::max(1e-9, spent + left)};
}

} // namespace cawpe
