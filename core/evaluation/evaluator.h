#pragma once

#include "core/evaluation/results.h"
#include "core/evaluation/run_size.h"

#include <QCache>

namespace cawpe {

/// What is going on, for a status line.
struct Activity {
    /// Empty when nothing is.
    QString text;
    double fraction = 0;
};

/// How far one member has got.
struct FitState {
    /// A member is held if it would make the run too large to start unasked.
    enum class Stage { Waiting, Fitting, Done, Failed, Stopped, Held };

    Stage stage = Stage::Waiting;
    /// Known once the outer fits are done, well before the weights are.
    std::optional<double> testAccuracy;
    PredictionsPtr predictions;
    QString error;
};

/// Keeps members' predictions, and fits on the pool those that are wanted and missing. It holds the one rule for size,
/// failure, progress and Stop. One thread uses it.
class Evaluator {
public:
    Evaluator(JobPool& pool, RunOrder order);
    ~Evaluator();

    /// Stops every run, and goes on under these results' plan, which may be null. With the plan's fingerprint,
    /// predictions are found again when an equal plan comes back.
    void use(const Results& results, const QByteArray& fingerprint = {});
    /// Frees the predictions of earlier plans.
    void forgetEarlierPlans() { m_earlier.clear(); }
    /// Stops the runs of other members, and starts those of these. What was stopped or has failed is not retried.
    void want(const std::vector<Member>& members);
    /// Takes in what the workers have done. True if a member's stage or test accuracy has changed.
    bool poll();
    /// Polls after waiting at most `seconds`. True if nothing is running any more.
    bool wait(double seconds);
    void stop();
    /// Lets the next want() start what was stopped, and also what was held if `evenIfOversize`.
    void release(bool evenIfOversize);

    const PlanPtr& plan() const { return m_plan; }
    bool isRunning() const;
    Activity activity() const;
    FitState state(const Member& member) const;
    /// Why members are held, if any is.
    const std::optional<Oversize>& held() const { return m_held; }
    /// Those of `members` that have finished.
    PredictionSet finished(const std::vector<Member>& members, const Goal& goal) const;
    Results results(const std::vector<Member>& members) const;

private:
    struct Entry {
        QString name;
        MemberRunPtr run;
        FitState state;
        bool mayBeOversize = false;
    };

    void start(const std::vector<Member>& members);
    void keep(const QString& key, const PredictionsPtr& predictions);
    bool update(const QString& key, Entry& entry);

    JobPool& m_pool;
    RunOrder m_order;
    PlanPtr m_plan;
    QString m_fingerprint;
    /// By Member::key(), under the present plan.
    std::map<QString, Entry> m_entries;
    std::optional<Oversize> m_held;
    /// The seconds that the plan's finished members took, and were guessed to take.
    double m_secondsTaken = 0;
    double m_secondsGuessed = 0;
    /// By plan and member. The cost is in kilobytes.
    QCache<QString, PredictionsPtr> m_earlier;
};

/// A hash of all that a member's predictions depend on, but for its recipe. It reads every cell.
QByteArray fingerprint(const Plan& plan);

} // namespace cawpe
