#include "ui/explore/session/session.h"

#include "core/evaluation/combining.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr int MillisecondsBetweenPolls = 30;
constexpr int MillisecondsBeforeAttempt = 700;

} // namespace

Session::Session(JobPool& pool)
    : m_pool(pool), m_history([this](const RunSpec& before) { follow(before); }), m_preparing(pool),
      m_evaluator(pool, RunOrder::QuickestFirst), m_queries(
                                                      pool, [this] { emit becameBusy(); }, [this] { emit changed(); })
{
    m_polling.setInterval(MillisecondsBetweenPolls);
    m_polling.callOnTimeout(this, &Session::poll);
    m_standing.setSingleShot(true);
    m_standing.setInterval(MillisecondsBeforeAttempt);
    m_standing.callOnTimeout(this, [this] {
        if (m_handWeights.empty() && !m_evaluator.isRunning())
            noteAttempt();
    });
    connect(this, &Session::changed, &m_standing, qOverload<>(&QTimer::start));
}

void Session::load(const Project& project)
{
    m_loaded = project;
    m_attempts = project.attempts;
    m_beforeSearch = nullptr;
    m_figures = project.figures;
    m_history.reset(project.spec);
    m_evaluator.forgetEarlierPlans(); // Undo can no longer reach them.
    m_options = {};
    m_prepared = {};
    prepareData();
    emit changed();
}

Results Session::loadedResults() const
{
    return spec().hasSamePlan(m_loaded.spec) ? m_loaded.results : Results();
}

Project Session::project() const
{
    // Until its data is prepared, an opened project's predictions are nowhere else.
    return {spec(), m_evaluator.plan() ? m_evaluator.results(spec().experiment.namedMembers()) : loadedResults(),
            m_attempts, m_figures};
}

void Session::change(RunSpec spec, const QString& what)
{
    m_history.change(std::move(spec), what);
}

void Session::setFigureEdits(EditsByChart edits)
{
    m_figures = std::move(edits);
    emit changed();
}

void Session::setRoles(const Roles& roles)
{
    RunSpec next = spec();
    next.roles = roles;
    if (roles.target != spec().roles.target && roles.target != m_prepared.target)
        next.experiment.goal = {}; // It spoke of other classes.
    change(next, tr("change of columns"));
}

void Session::setProtocol(Protocol protocol, std::uint64_t seed)
{
    RunSpec next = spec();
    next.experiment.protocol = protocol;
    next.experiment.seed = seed;
    change(next, tr("change of test"));
}

void Session::setGoal(const GoalChoice& goal)
{
    RunSpec next = spec();
    next.experiment.goal = goal;
    change(next, tr("change of goal"));
}

void Session::setPositiveClass(int label)
{
    const View now = view();
    if (!now.data || label == now.set.goal.positive)
        return;
    GoalChoice goal = spec().experiment.goal;
    goal.positive = now.data->classes[label];
    if (goal.threshold)
        goal.threshold = 1 - *goal.threshold; // The same rule, seen from the other class.
    setGoal(goal);
}

void Session::tune(const Experiment& experiment, const QString& what, bool continuous)
{
    RunSpec next = spec();
    next.experiment = experiment;
    next.experiment.tunedOnTest |= next != spec() && !view().set.members.empty();
    m_history.change(next, what, continuous);
}

void Session::setMembers(std::vector<MemberChoice> members)
{
    Experiment next = spec().experiment;
    next.members = std::move(members);
    tune(next, tr("change of members"));
}

void Session::setAlpha(double alpha)
{
    Experiment next = spec().experiment;
    next.alpha = alpha;
    tune(next, tr("change of alpha"), true);
}

void Session::setCombiner(const Recipe& combiner)
{
    Experiment next = spec().experiment;
    next.combiner = combiner;
    tune(next, tr("change of combiner"));
}

TableSize Session::tableSize() const
{
    return TableSize::of(m_prepared.dataset);
}

void Session::findBest()
{
    m_handWeights.clear();
    const std::shared_ptr<const Attempt> before = noteAttempt();
    RunSpec next = spec();
    next.experiment.members = choicesOf(presetMembers({AutoPreset}, tableSize()));
    next.experiment.combiner = {"cawpe-fit"};
    change(next, tr("search for the best ensemble"));
    m_beforeSearch = before;
    emit changed();
}

void Session::forgetSearch()
{
    m_beforeSearch = nullptr;
    emit changed();
}

RunSpec Session::finishedSpec() const
{
    RunSpec finished = spec();
    for (std::size_t j = 0; const MemberState& state : members())
        finished.experiment.members[j++].ticked = state.ticked && state.fit.predictions;
    return finished;
}

void Session::setThreshold(std::optional<double> threshold)
{
    Experiment next = spec().experiment;
    next.goal.threshold = threshold;
    tune(next, tr("change of threshold"), threshold.has_value());
}

void Session::follow(const RunSpec& before)
{
    m_handWeights.clear();
    m_beforeSearch = nullptr;
    if (!spec().hasSameData(before))
        m_options = {.metric = m_options.metric, .feature = m_options.feature};
    if (spec().experiment.goal.metric != before.experiment.goal.metric)
        m_options.metric.reset();
    if (spec().source.table != before.source.table)
        m_prepared = {};
    if (spec().source.table != before.source.table || spec().test.table != before.test.table)
        m_attempts.clear();
    if (!spec().hasSamePlan(before)) {
        prepareData();
    } else if (spec().experiment.members != before.experiment.members) {
        fitMembers();
    }
    emit changed();
}

void Session::prepareData()
{
    useResults({});
    const Results loaded = loadedResults();
    if (!spec().source.table && !loaded.plan)
        return;
    const auto work = [spec = spec(), stored = loaded.plan](const Progress&) {
        PlannedRun planned = planRun(spec, stored);
        return std::pair(planned, planned.plan ? fingerprint(*planned.plan) : QByteArray());
    };
    const auto onDone = [this, loaded](const std::pair<PlannedRun, QByteArray>& found) {
        m_prepared = found.first.prepared;
        useResults({found.first.plan, loaded.predictions}, spec().isImported() ? QByteArray() : found.second);
        emit changed();
    };
    m_preparing.start(Priority::Interactive, work, onDone, [this](const std::exception_ptr& failure) {
        m_prepared.dataset = nullptr;
        m_prepared.refusal = describe(failure);
        emit changed();
    });
    emit becameBusy();
}

void Session::useResults(const Results& results, const QByteArray& fingerprint)
{
    m_queries.clear();
    m_handWeights.clear();
    m_selection = std::make_shared<const Selection>();
    m_options.chosenCase = -1;
    m_evaluator.use(results, fingerprint);
    fitMembers();
}

void Session::fitMembers()
{
    m_evaluator.want(spec().experiment.tickedMembers());
    m_polling.start();
    emit becameBusy();
}

void Session::poll()
{
    const bool hasNews = m_evaluator.poll();
    if (!m_evaluator.isRunning())
        m_polling.stop();
    if (hasNews) {
        m_handWeights.clear();
        emit changed();
    }
}

std::vector<MemberState> Session::members() const
{
    std::vector<MemberState> states;
    for (Member& member : spec().experiment.namedMembers()) {
        const FitState fit = m_evaluator.state(member);
        member.predictions = fit.predictions;
        states.push_back({member, spec().experiment.members[states.size()].ticked, fit});
    }
    return states;
}

QString Session::whyEmpty() const
{
    if (m_preparing.isRunning())
        return tr("Preparing the data…");
    if (!m_evaluator.plan())
        return m_prepared.refusal.isEmpty() ? tr("Open a file, or drop one here.")
                                            : tr("Nothing can be trained yet. The note above says why.");
    if (std::ranges::none_of(spec().experiment.members, &MemberChoice::ticked))
        return tr("Tick or add a member on the left.");
    return m_evaluator.isRunning() ? tr("Results appear as members finish.") : tr("No member has finished.");
}

View Session::view()
{
    const Experiment& experiment = spec().experiment;
    const DatasetPtr data = m_evaluator.plan() ? m_evaluator.plan()->sharedData() : nullptr;
    const Goal goal = data ? goalFor(experiment.goal, *data) : Goal{experiment.goal.metric.value_or(Metric::Accuracy)};
    View view{.queries = &m_queries,
              .data = data,
              .set = m_evaluator.finished(experiment.tickedMembers(), goal),
              .combinerChoice = experiment.combinerChoice(),
              .options = m_options,
              .selection = m_selection};
    view.combinerChoice.handWeights = m_handWeights;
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
    const PlanPtr& plan = m_evaluator.plan();
    Selection selection;
    if (plan && !cases.empty()) {
        selection = {std::vector<bool>(plan->data().rowCount()), description};
        for (const int index : cases)
            selection.rows[plan->caseRows()[index]] = true;
        m_options.chosenCase = cases.front();
    }
    m_selection = std::make_shared<const Selection>(std::move(selection));
    emit changed();
}

void Session::selectRows(const std::vector<int>& rows, const QString& description)
{
    const PlanPtr& plan = m_evaluator.plan();
    Selection selection;
    if (plan && !rows.empty()) {
        selection = {.rows = std::vector<bool>(plan->data().rowCount()), .description = description};
        for (const int row : rows) {
            if (row < plan->data().rowCount())
                selection.rows[row] = true;
        }
        const auto first = std::ranges::find_if(plan->caseRows(), [&](int row) { return selection.has(row); });
        if (first != plan->caseRows().end())
            m_options.chosenCase = int(first - plan->caseRows().begin());
    }
    m_selection = std::make_shared<const Selection>(std::move(selection));
    emit changed();
}

void Session::stepChosenCase(int step)
{
    const View now = view();
    if (now.set.members.empty())
        return;
    const bool withinSelection =
        m_selection->count() > 1 &&
        std::ranges::any_of(now.set.plan->caseRows(), [this](int row) { return m_selection->has(row); });
    int index = now.chosenCase();
    do
        index = (index + step + now.set.plan->caseCount()) % now.set.plan->caseCount();
    while (withinSelection && !m_selection->has(now.set.plan->caseRows()[index]));
    setOption(&ViewOptions::chosenCase, index);
}

void Session::setHandWeight(int member, double weight)
{
    const View now = view();
    if (member < 0 || member >= now.set.memberCount() || now.set.memberCount() < 2)
        return;
    if (m_handWeights.empty())
        m_handWeights = answerOf([&] { return now.outcome()->meanWeights(); }).value.value_or(std::vector<double>());
    if (m_handWeights.empty())
        m_handWeights = meanWeights(now.set, now.combinerChoice);
    m_handWeights = withWeight(m_handWeights, member, weight);
    emit changed();
}

void Session::clearHandWeights()
{
    m_handWeights.clear();
    emit changed();
}

std::shared_ptr<const Attempt> Session::noteAttempt()
{
    const std::optional<OutcomePtr> outcome = answerOf([this] { return view().outcome(); }).value;
    if (!outcome)
        return nullptr;
    const RunSpec finished = finishedSpec();
    m_attempts = withAttempt(m_attempts, finished, **outcome);
    emit attemptsChanged();
    const auto noted = std::ranges::find_if(m_attempts, [&](const auto& one) { return one->hasChoicesOf(finished); });
    return noted == m_attempts.end() ? nullptr : *noted;
}

void Session::restore(const Attempt& attempt)
{
    change(attempt.restoredIn(spec()), tr("return to an attempt"));
}

Activity Session::activity() const
{
    if (m_preparing.isRunning())
        return {tr("Preparing the data"), m_preparing.fraction()};
    if (Activity fitting = m_evaluator.activity(); !fitting.text.isEmpty())
        return fitting;
    const std::optional<double> progress = m_queries.progress();
    return progress ? Activity{tr("Working out the charts"), *progress} : Activity();
}

bool Session::canResume() const
{
    const bool unprepared =
        spec().source.table && !m_evaluator.plan() && !m_preparing.isRunning() && m_prepared.refusal.isEmpty();
    return unprepared || m_queries.hasStopped() || std::ranges::any_of(members(), [](const MemberState& state) {
               return state.fit.stage == FitState::Stage::Stopped;
           });
}

void Session::stop()
{
    m_preparing.cancel();
    // A search that is cut short still has the members that finished to combine. A second Stop ends that too.
    if (!m_beforeSearch || !m_evaluator.isRunning())
        m_queries.stop();
    m_evaluator.stop();
    m_handWeights.clear();
    emit changed();
}

void Session::resume(bool evenIfOversize)
{
    m_queries.resume();
    m_evaluator.release(evenIfOversize);
    if (!m_evaluator.plan())
        prepareData();
    else
        fitMembers();
    emit changed();
}

} // namespace cawpe
