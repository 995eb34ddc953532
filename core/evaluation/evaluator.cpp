#include "core/evaluation/evaluator.h"

#include "core/support/text.h"

#include <QCryptographicHash>

namespace cawpe {
namespace {

using Stage = FitState::Stage;

constexpr qsizetype KilobytesOfEarlierPlans = 256 << 10;

qsizetype kilobytes(const Predictions& predictions)
{
    std::size_t values = predictions.test.values().size();
    for (const Matrix& train : predictions.train)
        values += train.values().size();
    return qsizetype(values * sizeof(float) / 1024) + 1;
}

Stage stageOf(const MemberRun::Status& status)
{
    if (status.predictions)
        return Stage::Done;
    if (status.isOver())
        return status.stopped ? Stage::Stopped : Stage::Failed;
    return status.fitsDone > 0 ? Stage::Fitting : Stage::Waiting;
}

} // namespace

QByteArray fingerprint(const Plan& plan)
{
    QCryptographicHash hash(QCryptographicHash::Md5);
    hash.addData(fingerprint(plan.data()));
    for (const Split& split : plan.splits()) {
        hash.addData(QByteArray::number(qulonglong(split.seed.value)));
        for (const std::vector<int>* rows : {&split.train, &split.test, &split.innerFold})
            hash.addData(
                QByteArrayView(reinterpret_cast<const char*>(rows->data()), qsizetype(rows->size() * sizeof(int))));
    }
    return hash.result().toHex();
}

Evaluator::Evaluator(JobPool& pool, RunOrder order) : m_pool(pool), m_order(order), m_earlier(KilobytesOfEarlierPlans)
{
}

Evaluator::~Evaluator()
{
    stop();
}

void Evaluator::use(const Results& results, const QByteArray& fingerprint)
{
    stop();
    m_entries.clear();
    m_held.reset();
    m_secondsTaken = m_secondsGuessed = 0;
    m_plan = results.plan;
    m_fingerprint = fingerprint;
    for (const auto& [key, predictions] : results.predictions)
        keep(key, predictions);
}

void Evaluator::keep(const QString& key, const PredictionsPtr& predictions)
{
    m_entries[key].state = {.stage = Stage::Done, .predictions = predictions};
    if (!m_fingerprint.isEmpty())
        m_earlier.insert(m_fingerprint + key, new PredictionsPtr(predictions), kilobytes(*predictions));
}

void Evaluator::want(const std::vector<Member>& members)
{
    if (!m_plan)
        return;
    std::map<QString, Entry> wanted;
    std::vector<Member> missing;
    for (const Member& member : members) {
        const QString key = member.key();
        if (wanted.contains(key))
            continue;
        if (const PredictionsPtr* earlier = m_earlier.object(m_fingerprint + key); earlier && !m_entries.contains(key))
            keep(key, PredictionsPtr(*earlier));
        wanted.insert(m_entries.extract(key));
        Entry& entry = wanted[key];
        entry.name = member.name;
        if (!entry.run && (entry.state.stage == Stage::Waiting || entry.state.stage == Stage::Held))
            missing.push_back(member);
    }
    stop();
    // An unticked member keeps its predictions, however large, so that ticking it never refits.
    std::erase_if(m_entries, [](const auto& entry) { return !entry.second.state.predictions; });
    m_entries.merge(wanted);
    start(missing);
}

void Evaluator::start(const std::vector<Member>& members)
{
    std::vector<Member> unasked = members;
    std::erase_if(unasked, [this](const Member& member) { return m_entries[member.key()].mayBeOversize; });
    m_held = oversize(*m_plan, unasked, m_pool.threads());
    std::vector<MemberRunPtr> runs;
    for (const Member& member : members) {
        Entry& entry = m_entries[member.key()];
        const bool isHeld = m_held && m_held->members.contains(member.id);
        entry.state.stage = isHeld ? Stage::Held : Stage::Waiting;
        if (!isHeld)
            runs.push_back(entry.run = std::make_shared<MemberRun>(m_plan, member.recipe));
    }
    startRuns(m_pool, runs, m_order);
}

void Evaluator::stop()
{
    for (auto& [key, entry] : m_entries) {
        if (entry.run) {
            entry.run->stop();
            update(key, entry);
        }
    }
}

void Evaluator::release(bool evenIfOversize)
{
    for (auto& [key, entry] : m_entries) {
        if (entry.state.stage == Stage::Stopped || (entry.state.stage == Stage::Held && evenIfOversize))
            entry = {.mayBeOversize = true};
    }
}

bool Evaluator::update(const QString& key, Entry& entry)
{
    const MemberRun::Status status = entry.run->status();
    const bool changed = status.isOver() || status.testAccuracy != entry.state.testAccuracy;
    entry.state = {.stage = stageOf(status), .testAccuracy = status.testAccuracy, .error = status.error};
    if (status.predictions) {
        keep(key, status.predictions);
        m_secondsTaken += status.seconds;
        m_secondsGuessed += entry.run->cost().seconds * entry.run->fitCount();
    }
    if (status.isOver())
        entry.run = nullptr;
    return changed;
}

bool Evaluator::poll()
{
    bool changed = false;
    for (auto& [key, entry] : m_entries)
        changed = (entry.run && update(key, entry)) || changed;
    return changed;
}

bool Evaluator::wait(double seconds)
{
    for (const auto& [key, entry] : m_entries) {
        if (entry.run && !entry.run->wait(seconds))
            break;
    }
    poll();
    return !isRunning();
}

bool Evaluator::isRunning() const
{
    return std::ranges::any_of(m_entries, [](const auto& entry) { return entry.second.run != nullptr; });
}

FitState Evaluator::state(const Member& member) const
{
    const auto entry = m_entries.find(member.key());
    return entry == m_entries.end() ? FitState() : entry->second.state;
}

PredictionSet Evaluator::finished(const std::vector<Member>& members, const Goal& goal) const
{
    PredictionSet set{.plan = m_plan, .goal = goal};
    for (Member member : members) {
        member.predictions = state(member).predictions;
        if (member.predictions)
            set.members.push_back(std::move(member));
    }
    return set;
}

Results Evaluator::results(const std::vector<Member>& members) const
{
    Results results{.plan = m_plan};
    for (const Member& member : finished(members, {}).members)
        results.predictions[member.key()] = member.predictions;
    return results;
}

Activity Evaluator::activity() const
{
    // A second on each side keeps a few very quick members from swaying the correction.
    const double correction = (m_secondsTaken + 1) / (m_secondsGuessed + 1);
    double spent = m_secondsTaken;
    double left = 0;
    QString furthest;
    std::pair<double, double> furthestRank{-1, 0};
    for (const auto& [key, entry] : m_entries) {
        if (!entry.run)
            continue;
        const MemberRun::Status status = entry.run->status();
        const int fits = entry.run->fitCount();
        spent += status.seconds;
        left += (fits - status.fitsDone) *
                (status.fitsDone > 0 ? status.seconds / status.fitsDone : correction * entry.run->cost().seconds);
        const double guess = entry.run->cost().seconds;
        const std::pair rank(double(status.fitsDone) / fits, m_order == RunOrder::SlowestFirst ? guess : -guess);
        if (rank > furthestRank) {
            furthestRank = rank;
            furthest = fill(tr("Fitting %1, %2 of %3"), entry.name, status.fitsDone, fits);
        }
    }
    if (furthest.isEmpty())
        return {};
    return {fill(tr("%1, about %2 left"), furthest, roughDuration(left / m_pool.threads())),
            spent / std::max(1e-9, spent + left)};
}

} // namespace cawpe
