#include "ui/study/study_session.h"

#include "core/support/text.h"
#include "ui/widgets/recent_files.h"

#include <QDateTime>
#include <QFileInfo>

namespace cawpe {

StudySession::StudySession(QString home) : m_home(std::move(home))
{
    m_ticker.setInterval(300);
    connect(&m_ticker, &QTimer::timeout, this, &StudySession::tick);
}

void StudySession::open(const QString& path)
{
    m_opener.start(
        Priority::Interactive, [path](const Progress&) { return loadStudy(path); },
        [this, path](Study study) {
            rememberRecentFile(path);
            adopt(std::move(study), path);
        },
        [this](const std::exception_ptr& failure) { report(describe(failure)); });
}

void StudySession::openBundled(const QString& name)
{
    adopt(bundledStudy(name, m_home), {});
}

void StudySession::openBlank()
{
    // Studies that shared a folder would replace each other's predictions.
    const QString results = m_home + QDateTime::currentDateTime().toString("'/results'-yyyyMMdd-hhmmss-zzz");
    adopt({.ensembles = {{"CAWPE-S", {"cawpe-s"}}}, .results = results}, {});
}

void StudySession::adopt(Study study, const QString& path)
{
    m_opener.cancel();
    m_study = m_saved = std::move(study);
    m_path = path;
    m_stamp = FileStamp(path);
    emit studyChanged();
    refresh();
}

bool StudySession::saveAs(const QString& path)
{
    try {
        saveStudy(m_study, path);
    } catch (const Error& error) {
        report(error.message());
        return false;
    }
    rememberRecentFile(path);
    if (m_study.title.isEmpty())
        m_study.title = QFileInfo(path).completeBaseName();
    m_saved = m_study;
    m_path = path;
    m_stamp = FileStamp(path);
    emit studyChanged();
    return true;
}

void StudySession::report(const QString& problem)
{
    m_problem = problem;
    m_lacksDatasets = false;
    emit progressChanged();
}

void StudySession::edit(const std::function<void(Study&)>& change)
{
    Study edited = m_study;
    change(edited);
    if (edited == m_study)
        return;
    m_study = std::move(edited);
    emit studyChanged();
    refresh();
}

Metric StudySession::metric() const
{
    return m_metric && std::ranges::count(m_analysis->metrics, *m_metric) > 0 ? *m_metric : m_analysis->metrics.front();
}

void StudySession::setMetric(Metric metric)
{
    m_metric = metric;
    emit analysisChanged();
}

void StudySession::refresh()
{
    m_problem.clear();
    m_status.reset();
    read();
}

void StudySession::read()
{
    m_analysis.reset();
    m_runner.start(
        Priority::Analysis,
        [study = m_study, pool = &m_pool](const Progress& progress) { return statusOf(study, *pool, progress); },
        [this](StudyStatus status) { analyseResults(std::move(status)); },
        [this](const std::exception_ptr& failure) { fail(failure); });
    setActivity(Activity::Reading);
}

void StudySession::analyseResults(StudyStatus status)
{
    m_status = std::make_shared<const StudyStatus>(std::move(status));
    if (m_status->counts().done == 0)
        return setActivity(Activity::Idle);
    m_runner.start(
        Priority::Analysis,
        [status = m_status, pool = &m_pool](const Progress& progress) { return analyse(*status, *pool, progress); },
        [this, afterRun = m_activity == Activity::Running](Analysis analysis) {
            m_analysis = std::make_shared<const Analysis>(std::move(analysis));
            setActivity(Activity::Idle);
            if (afterRun)
                emit runAnalysed();
        },
        [this](const std::exception_ptr& failure) { fail(failure); });
    setActivity(Activity::Analysing);
}

bool StudySession::canRun() const
{
    return m_status && (m_activity == Activity::Idle || m_activity == Activity::Analysing) &&
           !m_status->outstanding().empty();
}

bool StudySession::canRerun() const
{
    return m_status && (m_activity == Activity::Idle || m_activity == Activity::Analysing) &&
           m_status->hasEarlierResults();
}

void StudySession::run()
{
    if (canRun())
        start(*m_status);
}

void StudySession::rerun()
{
    if (canRerun())
        start(m_status->forRerun());
}

void StudySession::start(const StudyStatus& status)
{
    m_problem.clear();
    m_analysis.reset();
    m_run = std::make_shared<StudyRun>(status, status.outstanding());
    m_runner.start(
        Priority::Fit,
        [run = m_run, pool = &m_pool](const Progress& progress) {
            run->run(*pool, progress.stopToken());
            return run->snapshot();
        },
        [this](StudyStatus status) { analyseResults(std::move(status)); },
        [this](const std::exception_ptr& failure) {
            m_status = std::make_shared<const StudyStatus>(m_run->snapshot());
            fail(failure);
        });
    setActivity(Activity::Running);
}

void StudySession::stop()
{
    if (m_activity == Activity::Running)
        read();
}

void StudySession::setActivity(Activity activity)
{
    m_activity = activity;
    if (activity != Activity::Running)
        m_run.reset();
    if (activity == Activity::Idle)
        m_ticker.stop();
    else
        m_ticker.start();
    emit progressChanged();
    emit analysisChanged();
}

void StudySession::fail(const std::exception_ptr& failure)
{
    m_problem = describe(failure);
    try {
        std::rethrow_exception(failure);
    } catch (const MissingDatasets&) {
        m_lacksDatasets = true;
    } catch (...) {
        m_lacksDatasets = false;
    }
    setActivity(Activity::Idle);
}

void StudySession::tick()
{
    if (m_run)
        m_status = std::make_shared<const StudyStatus>(m_run->snapshot());
    emit progressChanged();
}

QStringList StudySession::notes() const
{
    if (!m_status)
        return {};
    QStringList notes = m_status->provenanceNotes() + (m_analysis ? m_analysis->leftOut : QStringList());
    QStringList warned;
    for (const DatasetStatus& dataset : m_status->datasets) {
        if (!dataset.warnings.isEmpty())
            warned << dataset.entry.name;
    }
    if (m_analysis && !warned.isEmpty())
        notes << fill(tr("The Progress page has cautions about the data of %1."), listed(warned, 4));
    return notes;
}

QString StudySession::statusText() const
{
    if (m_activity == Activity::Reading)
        return tr("Reading the datasets and the results…");
    if (m_activity == Activity::Analysing)
        return tr("Analysing the results…");
    if (!m_status)
        return {};
    const JobCounts counts = m_status->counts();
    if (counts.waiting + counts.running == 0)
        return counts.text();
    return fill(m_activity == Activity::Running ? tr("%1, about %2 left") : tr("%1. The rest should take about %2"),
                counts.text(), roughDuration(m_status->secondsLeft() / m_pool.threads()));
}

double StudySession::fraction() const
{
    if (m_activity != Activity::Running)
        return m_runner.fraction();
    const JobCounts counts = m_status->counts();
    return double(counts.done + counts.failed) / counts.total();
}

} // namespace cawpe
