#include "ui/explore/session/session.h"

#include "core/evaluation/combining.h"
#include "core/evaluation/line_up.h"
#include "core/explore/summary.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

using Stage = FitState::Stage;

} // namespace

Session::Session(JobPool& pool)
    : m_pool(pool), m_history([this](const Settings& before) { follow(before); }), m_preparing(pool),
      m_fits(pool,
             [this] {
                 m_handWeights.clear();
                 emit changed();
             }),
      m_background(
          pool, [this] { emit becameBusy(); }, [this] { emit changed(); })
{
}

void Session::load(const Project& project)
{
    m_members = membersOf(project.experiment);
    m_foreignMembers.clear();
    m_loaded = project;
    m_loadedSettings = {project.source, project.test, project.roles, project.experiment};
    ++m_loads;
    m_history.reset(m_loadedSettings);
    m_options = {};
    m_prepared = {};
    prepareData();
    emit changed();
}

void Session::loadPredictions(const PredictionSet& set)
{
    m_preparing.cancel();
    m_members = m_foreignMembers = set.members;
    m_loaded = {};
    m_loadedSettings = {};
    for (const Member& member : set.members)
        m_loadedSettings.experiment.members.push_back({{member.id}});
    m_history.reset(m_loadedSettings);
    m_options = {};
    m_prepared = {
        .dataset = set.plan->sharedData(), .target = set.plan->data().target, .classes = set.plan->data().classes};
    usePlan(set.plan, {});
    emit changed();
}

Project Session::project() const
{
    Project project{settings().source, settings().test, settings().roles, settings().experiment, {}, m_plan};
    // Until its data is prepared, an opened project's predictions are nowhere else.
    if (!m_plan && settings().hasSamePlan(m_loadedSettings)) {
        project.plan = m_loaded.plan;
        for (const Member& member : m_members) {
            if (const auto stored = m_loaded.predictions.find(member.recipe.toText());
                stored != m_loaded.predictions.end())
                project.predictions.insert(*stored);
        }
    }
    for (const MemberState& state : members()) {
        if (state.fit.predictions)
            project.predictions[state.member.recipe.toText()] = state.fit.predictions;
    }
    return project;
}

void Session::change(Settings settings, const QString& what)
{
    m_history.change(std::move(settings), what);
}

void Session::setRoles(const Roles& roles)
{
    Settings next = settings();
    next.roles = roles;
    change(next, tr("change of columns"));
}

void Session::setMembers(std::vector<MemberChoice> members)
{
    Settings next = settings();
    next.experiment.members = std::move(members);
    next.experiment.tunedOnTest |= next != settings() && !view().set.members.empty();
    change(next, tr("change of members"));
}

void Session::setProtocol(Protocol protocol, std::uint64_t seed)
{
    Settings next = settings();
    next.experiment.protocol = protocol;
    next.experiment.seed = seed;
    change(next, tr("change of test"));
}

void Session::setAlpha(double alpha)
{
    Settings next = settings();
    next.experiment.alpha = alpha;
    next.experiment.tunedOnTest |= next != settings() && !view().set.members.empty();
    m_history.change(next, tr("change of alpha"), true);
}

void Session::setCombiner(const Recipe& combiner)
{
    Settings next = settings();
    next.experiment.combiner = combiner;
    next.experiment.tunedOnTest |= next != settings() && !view().set.members.empty();
    change(next, tr("change of combiner"));
}

void Session::follow(const Settings& before)
{
    m_handWeights.clear();
    const bool sameMembers = settings().experiment.members == before.experiment.members;
    if (!sameMembers && !hasForeignMembers())
        m_members = membersOf(settings().experiment);
    if (!settings().hasSameData(before))
        m_options = {.metric = m_options.metric, .feature = m_options.feature};
    if (settings().source.table != before.source.table)
        m_prepared = {};
    if (!settings().hasSamePlan(before) && !hasForeignMembers()) {
        prepareData();
    } else if (!sameMembers) {
        fitMembers();
    }
    emit changed();
}

void Session::prepareData()
{
    usePlan(nullptr, {});
    if (!settings().source.table)
        return;
    const PlanPtr loadedPlan = settings().hasSamePlan(m_loadedSettings) ? m_loaded.plan : nullptr;
    const auto work = [settings = settings(), loadedPlan, loads = m_loads](const Progress& progress) {
        Planned planned{prepare(*settings.source.table, settings.roles, settings.test.table.get()), loadedPlan,
                        fill("loaded %1 ", loads)};
        DatasetPtr& data = planned.prepared.dataset;
        progress.report(0.6);
        if (loadedPlan) {
            data = loadedPlan->sharedData();
        } else if (data) {
            const Protocol protocol = settings.experiment.protocol.value_or(defaultProtocol(*data));
            planned.plan = Plan::make(data, protocol, settings.experiment.seed);
            planned.key = fill("%1 %2 %3 %4 ", QString(fingerprint(*data)), int(protocol.kind), protocol.count,
                               settings.experiment.seed);
        }
        return planned;
    };
    const auto onDone = [this](Planned planned) {
        m_prepared = std::move(planned.prepared);
        usePlan(planned.plan, planned.key);
        emit changed();
    };
    m_preparing.start(Priority::Interactive, work, onDone, [this](const std::exception_ptr& failure) {
        m_prepared.dataset = nullptr;
        m_prepared.refusal = describe(failure);
        emit changed();
    });
    emit becameBusy();
}

void Session::usePlan(PlanPtr plan, const QString& key)
{
    m_plan = std::move(plan);
    ++m_plans;
    m_background.clear();
    m_handWeights.clear();
    m_selection = std::make_shared<const Selection>();
    m_options.chosenCase = -1;
    m_fits.setPlan(m_plan, key);
    if (m_plan && m_plan == m_loaded.plan) {
        for (const auto& [recipe, predictions] : m_loaded.predictions)
            m_fits.adopt(Recipe::parse(recipe), predictions);
    }
    fitMembers();
}

void Session::fitMembers()
{
    if (hasForeignMembers())
        return;
    std::vector<Member> wanted;
    for (const MemberState& state : members()) {
        if (state.ticked)
            wanted.push_back(state.member);
    }
    m_fits.want(wanted);
    emit becameBusy();
}

std::vector<MemberState> Session::members() const
{
    std::vector<MemberState> states;
    for (std::size_t j = 0; j < m_members.size(); ++j) {
        Member member = m_members[j];
        const FitState fit =
            hasForeignMembers()
                ? FitState{Stage::Done, 1, accuracy(m_plan->caseLabels(), member.predictions->testDecisions),
                           member.predictions}
                : m_fits.state(member.recipe);
        member.predictions = fit.predictions;
        states.push_back({member, settings().experiment.members[j].ticked, fit});
    }
    return states;
}

QString Session::whyEmpty() const
{
    if (m_preparing.isRunning())
        return tr("Preparing the data…");
    if (!m_plan)
        return m_prepared.refusal.isEmpty() ? tr("Open a file, or drop one here.")
                                            : tr("Nothing can be trained yet. The note above says why.");
    if (std::ranges::none_of(settings().experiment.members, &MemberChoice::ticked))
        return tr("Tick or add a member on the left.");
    return m_fits.activity().text.isEmpty() ? tr("No member has finished.") : tr("Results appear as members finish.");
}

View Session::view()
{
    const Experiment& experiment = settings().experiment;
    View view{m_background,
              m_plan ? m_plan->sharedData() : nullptr,
              QString::number(m_plans),
              {m_plan},
              {experiment.combiner, experiment.alpha, m_handWeights},
              {},
              m_options,
              m_selection,
              m_pinned};
    for (const MemberState& state : members()) {
        if (state.ticked && state.member.predictions)
            view.set.members.push_back(state.member);
    }
    if (view.set.members.empty())
        view.emptyMessage = whyEmpty();
    return view;
}

void Session::setOptions(const ViewOptions& options)
{
    m_options = options;
    emit changed();
}

void Session::selectCases(const std::vector<int>& cases, const QString& description)
{
    Selection selection;
    if (m_plan && !cases.empty()) {
        selection = {std::vector<bool>(m_plan->data().rowCount()), description};
        for (const int index : cases)
            selection.rows[m_plan->caseRows()[index]] = true;
        m_options.chosenCase = cases.front();
    }
    m_selection = std::make_shared<const Selection>(std::move(selection));
    emit changed();
}

void Session::stepChosenCase(int step)
{
    const View now = view();
    if (now.set.members.empty())
        return;
    const bool withinSelection = m_selection->count() > 1;
    int index = now.chosenCase();
    do
        index = (index + step + m_plan->caseCount()) % m_plan->caseCount();
    while (withinSelection && !m_selection->has(m_plan->caseRows()[index]));
    setOption(&ViewOptions::chosenCase, index);
}

void Session::setHandWeight(int member, double weight)
{
    const View now = view();
    if (member < 0 || member >= now.set.memberCount() || now.set.memberCount() < 2)
        return;
    if (m_handWeights.empty())
        m_handWeights = meanWeights(
            now.set,
            now.combinerChoice.weighting().value_or(PowerWeighting()).alpha.value_or(now.combinerChoice.alpha));
    m_handWeights = withWeight(m_handWeights, member, weight);
    emit changed();
}

void Session::clearHandWeights()
{
    m_handWeights.clear();
    emit changed();
}

void Session::setPinned(bool pinned)
{
    try {
        m_pinned = pinned ? std::make_shared<const Pinned>(pinResult(view())) : nullptr;
    } catch (const std::exception&) {
        m_pinned = nullptr; // There is no result to pin yet.
    }
    emit changed();
}

Activity Session::activity() const
{
    if (m_preparing.isRunning())
        return {tr("Preparing the data"), m_preparing.fraction()};
    if (Activity fitting = m_fits.activity(); !fitting.text.isEmpty())
        return fitting;
    const std::optional<double> progress = m_background.progress();
    return progress ? Activity{tr("Working out the charts"), *progress} : Activity();
}

bool Session::canResume() const
{
    const bool unprepared =
        settings().source.table && !m_plan && !m_preparing.isRunning() && m_prepared.refusal.isEmpty();
    return unprepared || m_background.hasStopped() ||
           std::ranges::any_of(members(), [](const MemberState& state) { return state.fit.stage == Stage::Stopped; });
}

void Session::stop()
{
    m_preparing.cancel();
    m_fits.stop();
    m_background.stop();
    m_handWeights.clear();
    emit changed();
}

void Session::resume(bool evenIfOversize)
{
    m_background.resume();
    m_fits.release(evenIfOversize);
    if (!m_plan)
        prepareData();
    else
        fitMembers();
    emit changed();
}

} // namespace cawpe
