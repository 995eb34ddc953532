#pragma once

#include "core/evaluation/run_size.h"

#include <QCache>
#include <QTimer>

#include <map>

namespace cawpe {

/// What is going on, for a status line.
struct Activity {
    /// Empty when nothing is.
    QString text;
    double fraction = 0;
};

struct FitState {
    enum class Stage { Waiting, Fitting, Done, Failed, Stopped, Held };

    Stage stage = Stage::Waiting;
    double fraction = 0;
    std::optional<double> testAccuracy;
    PredictionsPtr predictions;
    QString error;
    /// Why it is held.
    std::optional<Oversize> oversize;
};

/// Keeps members' predictions, and fits the ones that are wanted and missing.
class MemberFits {
public:
    /// `onChange` is called when a member reaches another stage, or its test accuracy becomes known.
    MemberFits(JobPool& pool, std::function<void()> onChange);
    ~MemberFits();

    /// Stops every run. Predictions made under an earlier `key` are found again if it comes back. The plan may be null.
    void setPlan(PlanPtr plan, const QString& key);
    /// Stops the runs of other members, and starts those of these. What was stopped or has failed is not retried.
    void want(const std::vector<Member>& members);
    void adopt(const Recipe& recipe, const PredictionsPtr& predictions);
    void stop();
    /// Lets the next want() start what was stopped, and also what was held if `evenIfOversize`.
    void release(bool evenIfOversize);

    FitState state(const Recipe& recipe) const;
    Activity activity() const;

private:
    struct Entry {
        QString name;
        MemberRunPtr run;
        FitState state;
        bool mayBeOversize = false;
    };

    void poll();
    bool update(const QString& recipe, Entry& entry);

    JobPool& m_pool;
    std::function<void()> m_onChange;
    QTimer m_timer;
    PlanPtr m_plan;
    QString m_key;
    /// By recipe, under the present plan.
    std::map<QString, Entry> m_entries;
    /// By plan and recipe. The cost is in kilobytes.
    QCache<QString, PredictionsPtr> m_cache;
};

} // namespace cawpe
