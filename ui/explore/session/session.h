#pragma once

#include "core/explore/view.h"
#include "ui/explore/session/member_fits.h"
#include "ui/explore/session/settings_history.h"
#include "ui/jobs/background_results.h"

namespace cawpe {

struct MemberState {
    Member member;
    bool ticked;
    FitState fit;
};

/// Explore's one state: the settings, and the results that follow from them. Pages read it and never call each other.
/// Files come and go through Document.
class Session : public QObject {
    Q_OBJECT
public:
    explicit Session(JobPool& pool);

    JobPool& pool() const { return m_pool; }
    QUndoStack& undoStack() { return m_history.stack(); }

    /// Starts afresh. The project's plan and predictions, if it has any, are used in place of fitting.
    void load(const Project& project);
    /// Starts afresh on predictions that other tools made. Nothing can be refitted.
    void loadPredictions(const PredictionSet& set);
    bool hasForeignMembers() const { return !m_foreignMembers.empty(); }
    /// The settings with the finished members' predictions.
    Project project() const;

    const Settings& settings() const { return m_history.current(); }
    /// Each change can be undone, and reruns only what depends on it. `what` completes "Undo ...".
    void change(Settings settings, const QString& what);
    void setRoles(const Roles& roles);
    void setMembers(std::vector<MemberChoice> members);
    void setProtocol(Protocol protocol, std::uint64_t seed);
    void setAlpha(double alpha);
    void setCombiner(const Recipe& combiner);

    /// The table with its roles. It is empty while another table is being prepared.
    const Prepared& prepared() const { return m_prepared; }
    std::vector<MemberState> members() const;
    /// For building charts now. Do not keep it.
    View view();

    const ViewOptions& options() const { return m_options; }
    void setOptions(const ViewOptions& options);
    template <typename T, typename Value>
    void setOption(T ViewOptions::*option, Value value)
    {
        m_options.*option = std::move(value);
        emit changed();
    }
    /// Lights up the rows of these cases everywhere, and shows the first of them in the views of one row.
    void selectCases(const std::vector<int>& cases, const QString& description);
    /// Steps the chosen row through the selection, or through all rows if at most one is selected.
    void stepChosenCase(int step);
    /// Moves one member's weight, and the others in proportion.
    void setHandWeight(int member, double weight);
    void clearHandWeights();
    /// Pins the present result, or lets go of the pinned one.
    void setPinned(bool pinned);

    Activity activity() const;
    bool canResume() const;
    /// Frees the window at once. Finished members are kept.
    void stop();
    void resume(bool evenIfOversize = false);

signals:
    /// Anything that a page shows may differ.
    void changed();
    /// Work has begun: activity() is worth polling until it is empty.
    void becameBusy();

private:
    struct Planned {
        Prepared prepared;
        PlanPtr plan;
        QString key;
    };

    void follow(const Settings& before);
    void prepareData();
    void usePlan(PlanPtr plan, const QString& key);
    void fitMembers();
    QString whyEmpty() const;

    JobPool& m_pool;
    SettingsHistory m_history;
    JobRunner m_preparing;
    MemberFits m_fits;
    BackgroundResults m_background;
    /// What was loaded: its plan and predictions hold whenever the settings are these.
    Settings m_loadedSettings;
    Project m_loaded;
    std::vector<Member> m_foreignMembers;
    std::vector<Member> m_members;
    Prepared m_prepared;
    PlanPtr m_plan;
    int m_loads = 0;
    int m_plans = 0;

    ViewOptions m_options;
    std::vector<double> m_handWeights;
    std::shared_ptr<const Selection> m_selection = std::make_shared<const Selection>();
    std::shared_ptr<const Pinned> m_pinned;
};

} // namespace cawpe
