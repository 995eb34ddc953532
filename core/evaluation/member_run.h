#pragma once

#include "core/evaluation/prediction_set.h"
#include "core/learners/learner.h"
#include "core/support/job_pool.h"

#include <optional>

namespace cawpe {

/// True if the learner's own estimate stands in for the plan's inner folds.
bool usesOwnEstimate(const Learner& learner, const Plan& plan);

/// Every fit of one member under one plan. Any threads may work on it, in any order, and give the same bytes.
class MemberRun {
public:
    struct Status {
        int fitsDone = 0;
        double seconds = 0;
        /// Known once the outer fits are done, well before the weights are.
        std::optional<double> testAccuracy;
        PredictionsPtr predictions;
        QString error;
        bool stopped = false;

        bool isOver() const { return predictions || !error.isEmpty() || stopped; }
    };

    MemberRun(PlanPtr plan, const Recipe& recipe);

    /// The first outerFitCount() fits predict the test rows; the others give the weights.
    int fitCount() const { return int(m_fits.size()); }
    int outerFitCount() const { return m_plan->splitCount(); }
    /// A guess at one fit.
    Cost cost() const { return m_cost; }
    /// Never throws: a failure ends the run and shows in status().
    void runFit(int index);
    void stop();
    Status status() const;
    /// True if the run is over, after waiting at most `seconds` for that.
    bool wait(double seconds) const;

private:
    struct Fit {
        int split;
        /// The inner fold left out, or -1 for the split's outer fit.
        int fold;
    };

    void allocate();
    void fitOuter(int split);
    void fitInner(Fit fit);
    void predictFold(const Model* model, Fit fit);
    void finishFit(Fit fit, double seconds);

    const PlanPtr m_plan;
    const Recipe m_recipe;
    const LearnerPtr m_learner;
    Cost m_cost;
    std::vector<Fit> m_fits;
    std::stop_source m_stop;
    std::once_flag m_allocated;
    // Each fit writes rows of its own, so these need no lock.
    std::vector<Matrix> m_train;
    Matrix m_test;
    std::vector<QMap<QString, QString>> m_chosen;

    mutable std::mutex m_mutex;
    mutable std::condition_variable m_over;
    Status m_status;
    int m_outerFitsDone = 0;
    double m_outerSeconds = 0;
};

using MemberRunPtr = std::shared_ptr<MemberRun>;

enum class RunOrder {
    QuickestFirst, ///< Something to look at soon.
    SlowestFirst,  ///< No core idles at the end.
};

void startRuns(JobPool& pool, std::vector<MemberRunPtr> runs, RunOrder order);
/// Runs one member on the calling thread, for callers that are a job of the pool themselves. Throws Cancelled, or Error
/// if the member fails.
PredictionsPtr runMember(const PlanPtr& plan, const Recipe& recipe, const std::stop_token& stop = {});
/// The model behind a split's test predictions, fitted again.
ModelPtr refit(const Plan& plan, const Recipe& recipe, int split, const std::stop_token& stop);

} // namespace cawpe
