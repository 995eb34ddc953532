#include "ui/explore/explore_banners.h"

#include "core/explore/summary.h"
#include "core/project/project_glance.h"
#include "core/support/text.h"
#include "ui/explore/data/data_banner.h"
#include "ui/explore/data/repair_dialogs.h"
#include "ui/widgets/layout.h"

#include <QDateTime>
#include <QFileInfo>
#include <QLocale>

namespace cawpe {

using Tone = Banner::Tone;

ExploreBanners::ExploreBanners(Document& document)
    : m_document(document), m_recovery(new Banner), m_problem(new Banner), m_target(new Banner),
      m_data(new DataBanner(document)), m_members(new Banner), m_search(new Banner)
{
    setLayout(column({m_recovery, m_problem, m_target, m_data, m_members, m_search}, 6));
    m_search->setObjectName("search-banner");
    m_problem->setObjectName("problem");
    m_target->setObjectName("target-banner");
    m_members->setObjectName("members-banner");
    m_recovery->setObjectName("recovery");
    connect(&document.session(), &Session::changed, this, &ExploreBanners::refresh);
    connect(&document, &Document::changed, this, &ExploreBanners::refresh);
    connect(&document, &Document::opened, this, [this] {
        m_dismissedDoubt.clear();
        offerRecovery();
    });
    offerRecovery();
}

void ExploreBanners::refresh()
{
    showProblem();
    showTarget();
    m_data->refresh();
    showMembers();
    showSearch();
    setVisible(std::ranges::any_of(std::array<Banner*, 6>{m_recovery, m_problem, m_target, m_data, m_members, m_search},
                                   [](Banner* banner) { return !banner->text().isEmpty(); }));
}

void ExploreBanners::offerRecovery()
{
    const QString path = Recovery::abandonedCopy();
    const QString when = QLocale().toString(QFileInfo(path).lastModified(), QLocale::ShortFormat);
    const QString dataset = path.isEmpty() ? QString() : datasetNameInProject(path);
    const QString offer = fill(tr("The workbench ended on %1 with unsaved work on %2."), when,
                               dataset.isEmpty() ? tr("a dataset") : dataset);
    const auto discard = [this, path] {
        QFile::remove(path);
        offerRecovery();
    };
    m_recovery->setMessage(
        Tone::Warning, path.isEmpty() ? QString() : offer,
        {{tr("Restore it"), [this, path] { m_document.restore(path); }}, {tr("Discard it"), discard}});
    refresh();
}

void ExploreBanners::showProblem()
{
    const Problem& problem = m_document.problem();
    const std::vector<Banner::Action> actions = remediesFor(problem.failure, m_problem, problem.retry);
    m_problem->setMessage(Tone::Problem, problem.text, actions, [this] { m_document.report({}); });
}

void ExploreBanners::showTarget()
{
    constexpr int MostOffers = 3;
    Session& session = m_document.session();
    const Prepared& prepared = session.prepared();
    const bool refused = !prepared.dataset && !prepared.refusal.isEmpty();
    if (!refused && (prepared.targetDoubt.isEmpty() || prepared.targetDoubt == m_dismissedDoubt))
        return m_target->setMessage(Tone::Info, {});
    std::vector<Banner::Action> actions;
    for (const QString& column : prepared.targetCandidates) {
        if (column != prepared.target && actions.size() < MostOffers) {
            actions.push_back(
                {fill(tr("Predict %1"), fontMetrics().elidedText(column, Qt::ElideRight, 110)),
                 [&session, column] { session.setRoles(withRole(session.spec().roles, column, Role::Target)); }});
        }
    }
    const auto target = std::ranges::find(prepared.columns, Role::Target, &PreparedColumn::role);
    if (refused && target != prepared.columns.end() && !target->cells->isCategorical())
        actions.push_back({tr("Cut it into classes…"),
                           [this, &session, name = prepared.target] { askForCuts(this, session, name); }});
    if (refused)
        return m_target->setMessage(Tone::Problem, prepared.refusal, actions);
    m_target->setMessage(Tone::Warning, prepared.targetDoubt, actions, [this, doubt = prepared.targetDoubt] {
        m_dismissedDoubt = doubt;
        refresh();
    });
}

void ExploreBanners::showSearch()
{
    Session& session = m_document.session();
    const std::shared_ptr<const Attempt> before = session.beforeSearch();
    if (!before)
        return m_search->setMessage(Tone::Info, {});
    const View view = session.view();
    const auto wanted = std::ssize(session.spec().experiment.tickedMembers());
    QString text = view.set.memberCount() == wanted
                       ? QString()
                       : fill(tr("%1 of %2 members have finished. "), view.set.memberCount(), wanted);
    std::vector<Banner::Action> actions;
    if (!view.set.members.empty()) {
        const Answer<QString> compared = answerOf([&] { return comparisonSentence(view, before); });
        text += compared.value.value_or(compared.state == AnswerState::Pending ? tr("Comparing…") : compared.message);
        if (session.canResume() && view.set.memberCount() < wanted)
            actions.push_back({tr("Keep only these"),
                               [&session] { session.change(session.finishedSpec(), tr("change of members")); }});
    }
    actions.push_back({tr("Go back"), [&session, before] { session.restore(*before); }});
    m_search->setMessage(Tone::Info, text, actions, [&session] { session.forgetSearch(); });
}

void ExploreBanners::showMembers()
{
    Session& session = m_document.session();
    QStringList failures;
    for (const MemberState& state : session.members()) {
        if (state.fit.stage == FitState::Stage::Failed)
            failures << fill(tr("%1 failed and is left out. %2"), state.member.name, state.fit.error);
    }
    const std::optional<Oversize>& held = session.held();
    if (!held)
        return m_members->setMessage(Tone::Problem, failures.join(' '));
    const auto sample = [&session, rows = held->sampleRows] {
        Roles roles = session.spec().roles;
        roles.sampleRows = rows;
        session.setRoles(roles);
    };
    std::vector<Banner::Action> actions;
    if (held->sampleRows > 0)
        actions.push_back({fill(tr("Use a stratified sample of %1 rows"), groupedNumber(held->sampleRows)), sample});
    if (!held->isImpossible)
        actions.push_back({tr("Run on all rows"), [&session] { session.resume(true); }});
    m_members->setMessage(Tone::Warning, (failures << held->text).join(' '), actions);
}

} // namespace cawpe
