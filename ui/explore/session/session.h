#pragma once

#include "core/evaluation/evaluate.h"
#include "core/explore/view.h"
#include "core/learners/presets.h"
#include "core/project/project.h"
#include "ui/explore/session/spec_history.h"
#include "ui/jobs/background_queries.h"
#include "ui/widgets/edits_keeper.h"

namespace cawpe {

/// A member of the list, and how far it has got.
struct MemberState {
    Member member;
    bool ticked;
    FitState fit;
};

/// Explore's one state: the RunSpec, its results so far, and what the user is looking at. Pages read it and never call
/// each other. Files come and go through Document.
class Session : public QObject, public EditsKeeper {
    Q_OBJECT
public:
    explicit Session(JobPool& pool);

    JobPool& pool() const { return m_pool; }
    QUndoStack& undoStack() { return m_history.stack(); }

    /// Starts afresh. The project's plan and predictions, if it has any, are used in place of fitting.
    void load(const Project& project);
    /// The spec with the finished members' predictions.
    Project project() const;

    const RunSpec& spec() const { return m_history.current(); }
    /// Each change can be undone, and reruns only what depends on it. `what` completes "Undo ...".
    void change(RunSpec spec, const QString& what);
    void setRoles(const Roles& roles);
    void setMembers(std::vector<MemberChoice> members);
    void setProtocol(Protocol protocol, std::uint64_t seed);
    void setAlpha(double alpha);
    void setCombiner(const Recipe& combiner);
    /// What presets suit their members to.
    TableSize tableSize() const;
    /// Takes the members of the preset `auto`, and fits their weights.
    void findBest();
    /// The result that findBest() replaced. Null if there was none, or once anything else is changed.
    const std::shared_ptr<const Attempt>& beforeSearch() const { return m_beforeSearch; }
    void forgetSearch();
    /// The spec of the result on show, in which only the members that have finished are ticked.
    RunSpec finishedSpec() const;
    void setGoal(const GoalChoice& goal);
    void setPositiveClass(int label);
    /// None leaves it to the goal.
    void setThreshold(std::optional<double> threshold);

    /// The table with its roles. It is empty while another table is being prepared.
    const Prepared& prepared() const { return m_prepared; }
    std::vector<MemberState> members() const;
    /// Why some members wait for the user's word, if any do.
    const std::optional<Oversize>& held() const { return m_evaluator.held(); }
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
    /// Lights up these rows of the dataset everywhere, whether or not they are ever held out.
    void selectRows(const std::vector<int>& rows, const QString& description);
    /// Steps the chosen row through the selection, or through all rows if at most one is selected.
    void stepChosenCase(int step);
    /// Moves one member's weight, and the others in proportion.
    void setHandWeight(int member, double weight);
    void clearHandWeights();
    /// The results that were tried on this data, oldest first. One joins them once it has stood for a moment.
    const Attempts& attempts() const { return m_attempts; }
    void restore(const Attempt& attempt);
    const EditsByChart& figureEdits() const override { return m_figures; }
    void setFigureEdits(EditsByChart edits) override;

    Activity activity() const;
    bool canResume() const;
    /// Frees the window at once. Finished members are kept.
    void stop();
    void resume(bool evenIfOversize = false);

signals:
    /// Anything that a page shows may differ.
    void changed();
    void attemptsChanged();
    /// Work has begun: activity() is worth polling until it is empty.
    void becameBusy();

private:
    /// For a change that the user made while looking at test scores.
    void tune(const Experiment& experiment, const QString& what, bool continuous = false);
    void follow(const RunSpec& before);
    void prepareData();
    void useResults(const Results& results, const QByteArray& fingerprint = {});
    void fitMembers();
    void poll();
    /// Adds the result on show to the attempts, and returns it. Null if there is none yet.
    std::shared_ptr<const Attempt> noteAttempt();
    /// Nothing, unless the spec has the plan of what was loaded.
    Results loadedResults() const;
    QString whyEmpty() const;

    JobPool& m_pool;
    SpecHistory m_history;
    JobRunner m_preparing;
    Evaluator m_evaluator;
    QTimer m_polling;
    BackgroundQueries m_queries;
    Project m_loaded;
    Prepared m_prepared;

    ViewOptions m_options;
    std::vector<double> m_handWeights;
    std::shared_ptr<const Selection> m_selection = std::make_shared<const Selection>();
    Attempts m_attempts;
    std::shared_ptr<const Attempt> m_beforeSearch;
    EditsByChart m_figures;
    QTimer m_standing;
};

} // namespace cawpe
