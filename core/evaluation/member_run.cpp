#include "core/evaluation/member_run.h"

#include "core/learners/description.h"
#include "core/learners/registry.h"
#include "core/metrics/metrics.h"
#include "core/support/memory.h"
#include "core/support/text.h"

#include <QElapsedTimer>

namespace cawpe {
namespace {

Seed seedOf(const Split& split, const Recipe& recipe)
{
    return split.seed.named(recipe.toText().toStdString());
}

Matrix checked(Matrix probabilities, int rows, int classes)
{
    const bool valid = std::ranges::all_of(probabilities.values(), [](float p) { return p >= 0 && p <= 1.001F; });
    if (!valid || probabilities.rows() != rows || probabilities.cols() != classes)
        throw Error(tr("The model gave numbers that are not probabilities."));
    return probabilities;
}

} // namespace

bool usesOwnEstimate(const Learner& learner, const Plan& plan)
{
    // A row just after its neighbours is easier than one a block ahead, which is what the test rows are.
    return learner.estimatesItself() && plan.data().facts.times.empty();
}

MemberRun::MemberRun(PlanPtr plan, const Recipe& recipe)
    : m_plan(std::move(plan)), m_recipe(shortestRecipe(recipe)), m_learner(createLearner(m_recipe)),
      m_cost(m_learner->cost(shapeOf(m_plan->data(), m_plan->meanTrainRowCount())))
{
    for (int split = 0; split < m_plan->splitCount(); ++split)
        m_fits.push_back({split, -1});
    if (usesOwnEstimate(*m_learner, *m_plan))
        return;
    for (int split = 0; split < m_plan->splitCount(); ++split) {
        const int folds = std::ranges::max(m_plan->splits()[split].innerFold) + 1;
        for (int fold = m_plan->sharesInnerFits() ? split % m_plan->splitsInRound() + 1 : 0; fold < folds; ++fold)
            m_fits.push_back({split, fold});
    }
}

void MemberRun::runFit(int index)
{
    if (m_stop.stop_requested())
        return;
    try {
        const MemoryClaim claim(m_cost.bytes, m_stop.get_token());
        QElapsedTimer timer;
        timer.start();
        std::call_once(m_allocated, &MemberRun::allocate, this);
        const Fit fit = m_fits[index];
        if (fit.fold < 0)
            fitOuter(fit.split);
        else
            fitInner(fit);
        finishFit(fit, double(timer.nsecsElapsed()) * 1e-9);
    } catch (...) {
        {
            const std::scoped_lock lock(m_mutex);
            if (!m_status.isOver())
                m_status.error = describe(std::current_exception());
        }
        stop();
    }
}

void MemberRun::allocate()
{
    const int classes = m_plan->data().classCount();
    m_test = Matrix(m_plan->caseCount(), classes);
    m_chosen.resize(m_plan->splitCount());
    m_train.clear();
    for (int split = 0; split < m_plan->splitCount(); ++split)
        m_train.emplace_back(m_plan->scoredTrainRows(split).size(), classes, 1.0F / float(classes));
}

void MemberRun::fitOuter(int split)
{
    const ModelPtr model = refit(*m_plan, m_recipe, split, m_stop.get_token());
    m_chosen[split] =
        describeModel(*model, {.train = m_plan->trainRows(split), .heldOut = Rows(m_plan->data(), {})}).chosen;
    const Rows test = m_plan->testRows(split);
    m_test.setRows(m_plan->firstCase(split),
                   checked(model->predict(test, m_stop.get_token()), test.size(), test.classCount()));
    if (usesOwnEstimate(*m_learner, *m_plan))
        m_train[split] = checked(model->heldOut(), m_train[split].rows(), test.classCount());
}

void MemberRun::fitInner(Fit fit)
{
    const Split& split = m_plan->splits()[fit.split];
    const Rows train = m_plan->trainRows(fit.split).subset(m_plan->innerFolds(fit.split).train(fit.fold));
    if (train.size() == 0)
        return; // A lone training row keeps its uniform probabilities.
    const ModelPtr model = m_learner->fit(train, seedOf(split, m_recipe).child(fit.fold), m_stop.get_token());
    predictFold(model.get(), fit);
    if (m_plan->sharesInnerFits()) {
        const int outerFold = fit.split % m_plan->splitsInRound();
        predictFold(model.get(), {.split = fit.split - outerFold + fit.fold, .fold = outerFold});
    }
}

void MemberRun::predictFold(const Model* model, Fit fit)
{
    std::vector<int> foldOf = m_plan->splits()[fit.split].innerFold;
    std::erase(foldOf, Folds::NeverHeldOut);
    const std::vector<int> positions = Folds(std::move(foldOf), {}).test(fit.fold);
    const Rows rows = m_plan->scoredTrainRows(fit.split).subset(positions);
    const Matrix probabilities = checked(model->predict(rows, m_stop.get_token()), rows.size(), rows.classCount());
    setPickedRows(m_train[fit.split], positions, probabilities);
}

void MemberRun::finishFit(Fit fit, double seconds)
{
    const std::scoped_lock lock(m_mutex);
    m_status.seconds += seconds;
    m_outerSeconds += fit.fold < 0 ? seconds : 0;
    if (fit.fold < 0 && ++m_outerFitsDone == outerFitCount())
        m_status.testAccuracy = accuracy(m_plan->caseLabels(), decisions(m_test));
    if (++m_status.fitsDone < fitCount())
        return;
    m_status.predictions = std::make_shared<const Predictions>(Predictions{.train = std::move(m_train),
                                                                           .test = std::move(m_test),
                                                                           .seconds = m_status.seconds,
                                                                           .outerSeconds = m_outerSeconds,
                                                                           .chosen = m_chosen});
    m_over.notify_all();
}

void MemberRun::stop()
{
    {
        const std::scoped_lock lock(m_mutex);
        if (!m_status.isOver())
            m_status.stopped = true;
    }
    m_stop.request_stop();
    m_over.notify_all();
}

MemberRun::Status MemberRun::status() const
{
    const std::scoped_lock lock(m_mutex);
    return m_status;
}

bool MemberRun::wait(double seconds) const
{
    std::unique_lock lock(m_mutex);
    return m_over.wait_for(lock, std::chrono::duration<double>(seconds), [this] { return m_status.isOver(); });
}

void startRuns(JobPool& pool, std::vector<MemberRunPtr> runs, RunOrder order)
{
    const double sign = order == RunOrder::QuickestFirst ? 1 : -1;
    std::ranges::stable_sort(runs, {}, [sign](const MemberRunPtr& run) { return sign * run->cost().seconds; });
    for (const MemberRunPtr& run : runs) {
        for (int fit = 0; fit < run->fitCount(); ++fit)
            pool.submit(Priority::Fit, [run, fit] { run->runFit(fit); });
    }
}

PredictionsPtr runMember(const PlanPtr& plan, const Recipe& recipe, const std::stop_token& stop)
{
    MemberRun run(plan, recipe);
    const std::stop_callback forward(stop, [&run] { run.stop(); });
    for (int fit = 0; fit < run.fitCount(); ++fit)
        run.runFit(fit);
    throwIfStopped(stop);
    const MemberRun::Status status = run.status();
    if (!status.predictions)
        throw Error(status.error);
    return status.predictions;
}

ModelPtr refit(const Plan& plan, const Recipe& recipe, int split, const std::stop_token& stop)
{
    return createLearner(recipe)->fit(plan.trainRows(split), seedOf(plan.splits()[split], shortestRecipe(recipe)),
                                      stop);
}

} // namespace cawpe
