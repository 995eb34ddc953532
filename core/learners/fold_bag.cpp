#include "core/learners/fold_bag.h"

#include "core/support/error.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr double PatienceShare = 0.25;
/// A smaller fall in the mean loss is no gain. Without it, classes that can be separated would take every step.
constexpr double LeastGain = 1e-4;
/// One confident mistake must not decide when training stops.
constexpr float LeastProbability = 1e-6F;

/// Follows a mean loss from step to step.
class EarlyStop {
public:
    explicit EarlyStop(int patience) : m_patience(patience) {}

    /// True if this step is the best so far.
    bool take(double loss)
    {
        if (hasEnded())
            return false;
        ++m_step;
        if (loss < m_lastGain - LeastGain) {
            m_lastGain = loss;
            m_stepOfGain = m_step;
        }
        if (!(loss < m_least))
            return false;
        m_least = loss;
        m_best = m_step;
        return true;
    }

    bool hasEnded() const { return m_step - m_stepOfGain > m_patience + PatienceShare * m_stepOfGain; }
    int best() const { return m_best; }

private:
    int m_patience;
    int m_step = 0;
    int m_stepOfGain = 0;
    int m_best = 0;
    double m_lastGain = HUGE_VAL;
    double m_least = HUGE_VAL;
};

struct TrainedFold {
    FoldTrainer& trainer;
    std::vector<int> test;
    /// On the other folds' loss, so that no row chooses the model that is scored on it.
    EarlyStop stopByOthers;
    Matrix probabilities;
    double loss = 0;

    void advance(std::span<const int> labels, Seed seed, const std::stop_token& stop)
    {
        probabilities = trainer.advance(seed, stop);
        loss = 0;
        for (int i = 0; i < probabilities.rows(); ++i)
            loss -= std::log(std::max(probabilities(i, labels[test[i]]), LeastProbability));
    }
};

/// Returns the best number of steps.
int trainTogether(std::vector<TrainedFold>& folds, std::span<const int> labels, BagSettings settings, Matrix& heldOut,
                  Seed seed, const std::stop_token& stop)
{
    EarlyStop pooled(settings.patience);
    const auto hasEnded = [](const TrainedFold& fold) { return fold.stopByOthers.hasEnded(); };
    for (int step = 0; step < settings.mostSteps && !(pooled.hasEnded() && std::ranges::all_of(folds, hasEnded));
         ++step) {
        double loss = 0;
        double rows = 0;
        for (int index = 0; TrainedFold & fold : folds) {
            throwIfStopped(stop);
            fold.advance(labels, seed.child(index++).child(step), stop);
            loss += fold.loss;
            rows += double(fold.test.size());
        }
        const bool isBest = pooled.take(loss / std::max(1.0, rows));
        for (TrainedFold& fold : folds) {
            if (isBest)
                fold.trainer.keep();
            if (fold.stopByOthers.take((loss - fold.loss) / std::max(1.0, rows - double(fold.test.size()))))
                setPickedRows(heldOut, fold.test, fold.probabilities);
        }
    }
    return pooled.best();
}

} // namespace

FoldBag trainFoldBag(const BagRows& rows, BagSettings settings, const StartTrainer& start, Seed seed,
                     const std::stop_token& stop)
{
    const Folds dealt(rows.labels, rows.facts, settings.folds, seed.named("folds"));
    std::vector<TrainedFold> folds;
    for (int fold = 0; fold < dealt.count(); ++fold) {
        if (const Partition own{.train = dealt.train(fold), .test = dealt.test(fold)}; !own.train.empty())
            folds.push_back({.trainer = start(own), .test = own.test, .stopByOthers = EarlyStop(settings.patience)});
    }
    const int size = int(rows.labels.size());
    FoldBag bag{.heldOut = Matrix(size, rows.classes, 1 / float(rows.classes))};
    bag.steps = std::max(1, trainTogether(folds, rows.labels, settings, bag.heldOut, seed, stop));
    if (!folds.empty() && rows.facts.times.empty())
        return bag;
    bag.firstTrainer = int(folds.size());
    FoldTrainer& whole = start({.train = indices(size)});
    for (int step = 0; step < bag.steps; ++step)
        whole.advance(seed.named("whole").child(step), stop);
    whole.keep();
    return bag;
}

Param bagFoldsParam(int initial)
{
    return Param::integer("folds", tr("Folds"), initial, 2, 20,
                          tr("How many models are averaged. Each leaves out one fold."));
}

} // namespace cawpe
