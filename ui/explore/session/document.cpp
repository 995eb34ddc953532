#include "ui/explore/session/document.h"

#include "core/data/examples.h"
#include "core/evaluation/run_spec.h"
#include "core/project/project_file.h"
#include "core/project/project_glance.h"
#include "core/support/text.h"
#include "ui/widgets/recent_files.h"

#include <QFileInfo>

namespace cawpe {
namespace {

/// Fitting that took longer than this is worth saving, even with no setting changed.
constexpr double SecondsWorthKeeping = 60;

Project newProject(Source source, Experiment experiment)
{
    experiment.members = suitedTo(source.table->seriesChannels > 0, std::move(experiment.members));
    return {.spec = {.source = std::move(source), .experiment = std::move(experiment)}};
}

Project projectOf(const PredictionSet& imported)
{
    Project project{.results = {.plan = imported.plan}};
    project.spec.experiment.goal.metric = imported.goal.metric;
    for (const Member& member : imported.members) {
        project.spec.experiment.members.push_back({.imported = member.id});
        project.results.predictions[member.id] = member.predictions;
    }
    return project;
}

} // namespace

Document::Document(Session& session)
    : m_session(session), m_reading(session.pool()), m_saving(session.pool()),
      m_recovery(session.pool(), [this](const QString& cause) {
          report({fill(tr("Unsaved work is not being kept against a crash. %1"), cause)});
      })
{
    m_quietTimer.setSingleShot(true);
    m_quietTimer.setInterval(2000);
    m_quietTimer.callOnTimeout(this, &Document::keepUnsavedWork);
    connect(&session, &Session::changed, &m_quietTimer, qOverload<>(&QTimer::start));
}

Experiment Document::inheritedExperiment() const
{
    const Experiment& present = m_session.spec().experiment;
    const bool inherits = !present.members.empty() && !m_session.spec().isImported();
    return {inherits ? present.members : suitedTo(false, {})};
}

void Document::open(const QString& path, const ReadOptions& options)
{
    const bool isProject = isProjectFile(path);
    const auto read = [path, options, isProject, experiment = inheritedExperiment()](const Progress& progress) {
        const QString absolute = QFileInfo(path).absoluteFilePath();
        return isProject ? openProject(path, progress)
                         : newProject({absolute, options, readTable(path, options, progress)}, experiment);
    };
    const auto onOpened = [this, path, isProject, stamp = FileStamp(path)] {
        m_projectPath = isProject ? path : QString();
        m_stamp = stamp;
        rememberRecentFile(path);
    };
    replaceWith(QFileInfo(path).fileName(), read, onOpened, [this, path, options](const auto& change) {
        ReadOptions chosen = options;
        change(chosen);
        open(path, chosen);
    });
}

void Document::paste(const QString& text, const ReadOptions& options)
{
    const auto read = [text, options, experiment = inheritedExperiment()](const Progress& progress) {
        return newProject({.options = options, .table = readPastedTable(text, options, progress)}, experiment);
    };
    const auto retry = [this, text, options](const auto& change) {
        ReadOptions chosen = options;
        change(chosen);
        paste(text, chosen);
    };
    replaceWith(
        tr("the pasted cells"), read, [this] { m_saved.reset(); }, retry);
}

void Document::openDataset(const Dataset& data, const std::optional<Experiment>& experiment)
{
    const auto read = [data, chosen = experiment.value_or(inheritedExperiment())](const Progress&) {
        return newProject({.table = tableOf(data)}, chosen);
    };
    replaceWith(data.name, read, [this] { m_saved.reset(); });
}

void Document::restore(const QString& path)
{
    replaceWith(
        tr("the unsaved work"), [path](const Progress& progress) { return openProject(path, progress); },
        [this, path] {
            m_saved.reset();
            m_recovery.adopt(path);
        });
}

void Document::openPredictions(const PredictionSet& set)
{
    confirmDiscard([this, set] {
        m_reading.cancel();
        m_projectPath.clear();
        m_session.load(projectOf(set));
        report({});
        emit opened();
    });
}

void Document::replaceWith(const QString& what, std::function<Project(const Progress&)> read,
                           const std::function<void()>& onOpened, ReadAgain retry)
{
    // The user is asked only once the new data is known to be readable.
    const auto onRead = [this, onOpened](const Project& project) {
        confirmDiscard([this, project, onOpened] {
            m_projectPath.clear();
            markSaved(project);
            m_session.load(project);
            if (onOpened)
                onOpened();
            emit opened();
            emit changed();
        });
        emit changed();
    };
    m_readingName = what;
    m_reading.start(Priority::Interactive, std::move(read), onRead, reporter(std::move(retry)));
    report({});
}

void Document::reread(const ReadOptions& options)
{
    Source wanted = m_session.spec().source;
    wanted.options = options;
    readSource(&RunSpec::source, wanted);
}

void Document::setTestFile(const QString& path)
{
    if (!m_session.spec().source.table)
        return report({tr("Open the data to train on first, and then choose its test file.")});
    // How cells are written carries over from the data. Where its table lies does not.
    ReadOptions options = m_session.spec().source.options;
    options.firstLine = 0;
    options.sheet.clear();
    readSource(&RunSpec::test, {QFileInfo(path).absoluteFilePath(), options});
}

void Document::readSource(Source RunSpec::*source, const Source& wanted)
{
    const auto onRead = [this, source, wanted](const TablePtr& table) {
        RunSpec next = m_session.spec();
        next.*source = {wanted.path, wanted.options, table};
        if (source == &RunSpec::test)
            next.experiment.protocol.reset();
        else
            next.roles = carriedOver(next.roles, *m_session.spec().source.table, *table);
        m_session.change(next,
                         source == &RunSpec::test ? tr("change of test file") : tr("change of how the file is read"));
        emit changed();
    };
    const auto retry = [this, source, wanted](const auto& change) {
        Source chosen = wanted;
        change(chosen.options);
        readSource(source, chosen);
    };
    const ReadOptions options =
        following(source == &RunSpec::test ? m_session.spec().source.table.get() : nullptr, wanted.options);
    m_readingName = QFileInfo(wanted.path).fileName();
    m_reading.start(
        Priority::Interactive,
        [wanted, options](const Progress& progress) { return rereadTable(wanted, options, progress); }, onRead,
        reporter(retry));
    report({});
}

JobRunner::OnFailure Document::reporter(ReadAgain retry)
{
    return [this, retry = std::move(retry)](const std::exception_ptr& failure) {
        report({.text = describe(failure), .failure = failure, .retry = retry});
    };
}

void Document::save(const QString& path, const std::function<void()>& then)
{
    if (m_saving.isRunning()) // Starting now would cancel that save, which may be of another file.
        return QTimer::singleShot(20, this, [this, path, then] { save(path, then); });
    const Project project = m_session.project();
    m_stopStoring = {};
    const auto write = [path, project, set = m_session.view().set, &pool = m_session.pool(),
                        stop = m_stopStoring.get_token()](const Progress& progress) {
        const QStringList failures = storeModels(set, pool, stop);
        saveProject(path, project, progress);
        return std::pair(FileStamp(path), failures);
    };
    m_saving.start(
        Priority::Interactive, write,
        [this, path, project, then](const std::pair<FileStamp, QStringList>& saved) {
            const auto& [stamp, failures] = saved;
            if (!failures.isEmpty())
                report({failures.join(' ')});
            if (project.spec.source.table == m_session.spec().source.table) {
                m_projectPath = path;
                m_stamp = stamp;
                markSaved(project);
            }
            rememberRecentFile(path);
            emit changed();
            if (then)
                then();
        },
        reporter());
    report({});
}

void Document::markSaved(const Project& project)
{
    m_saved = project.spec;
    m_savedFigures = project.figures;
    m_savedMembers.clear();
    for (const auto& [recipe, predictions] : project.results.predictions)
        m_savedMembers << recipe;
    m_recovery.discard();
}

QString Document::name() const
{
    if (!m_projectPath.isEmpty())
        return QFileInfo(m_projectPath).fileName();
    if (const TablePtr& table = m_session.spec().source.table)
        return table->name;
    return m_session.prepared().dataset ? m_session.prepared().dataset->name : QString();
}

bool Document::isModified() const
{
    if (!m_session.spec().source.table)
        return false;
    if (!m_saved)
        return true;
    RunSpec now = m_session.spec();
    now.experiment.tunedOnTest = m_saved->experiment.tunedOnTest;
    if (m_projectPath.isEmpty() && exampleAt(now.source.path))
        now.experiment.alpha = m_saved->experiment.alpha; // Sliding alpha on an example is play, not work.
    double unsavedSeconds = 0;
    for (const auto& [recipe, predictions] : m_session.project().results.predictions)
        unsavedSeconds += m_savedMembers.contains(recipe) ? 0 : predictions->seconds;
    return now != *m_saved || m_session.figureEdits() != m_savedFigures || unsavedSeconds > SecondsWorthKeeping;
}

void Document::keepUnsavedWork()
{
    if (isModified())
        m_recovery.keep(m_session.project());
    else
        m_recovery.discard();
}

void Document::report(Problem problem)
{
    m_problem = std::move(problem);
    emit changed();
}

Activity Document::activity() const
{
    if (m_saving.isRunning())
        return {m_saving.fraction() > 0 ? tr("Saving") : tr("Saving the members, fitted on all rows"),
                m_saving.fraction()};
    return m_reading.isRunning() ? Activity{fill(tr("Reading %1"), m_readingName), m_reading.fraction()} : Activity();
}

void Document::stop()
{
    m_reading.cancel();
    m_stopStoring.request_stop();
    emit changed();
}

} // namespace cawpe
