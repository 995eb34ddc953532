#include "app/cli/study_commands.h"

#include "core/study/running/cluster_plan.h"
#include "core/study/running/split_files.h"
#include "core/study/running/study_run.h"
#include "core/support/job_pool.h"
#include "core/support/text.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonObject>

namespace cawpe {
namespace {

QString absolute(const QString& path)
{
    return QDir::cleanPath(QDir::current().absoluteFilePath(path));
}

Study namedStudy(const QString& name)
{
    if (QFileInfo(name).isFile())
        return loadStudy(name);
    if (bundledStudyNames().contains(name))
        return bundledStudy(name, QDir::currentPath());
    throw InputError(
        fill(tr("There is no study file \"%1\". The bundled studies are %2."), name, listed(bundledStudyNames(), 20)));
}

QCommandLineOption rerunOption()
{
    return {"rerun", tr("Also run again the jobs whose results another version made. Those are kept.")};
}

StudyStatus statusToRun(const Arguments& arguments, JobPool& pool, const QStringList& only = {})
{
    const StudyStatus status = statusOf(studyFrom(arguments), pool, {}, only);
    return arguments.has("rerun") ? status.forRerun() : status;
}

void warnOfNotes(const StudyStatus& status)
{
    for (const QString& note : status.dataWarnings() + status.provenanceNotes())
        warn(note);
    if (status.hasEarlierResults())
        warn(tr("To make those results anew: cawpe study run STUDY --rerun"));
}

void run(const Arguments& arguments)
{
    const QStringList ranges = arguments.texts("jobs");
    JobPool pool(arguments.threads());
    const StudyStatus before = statusToRun(arguments, pool, datasetsOfRanges(ranges));
    const std::vector<Job> jobs = ranges.isEmpty() ? before.outstanding() : jobsInRanges(before, ranges);
    if (ranges.isEmpty())
        warnOfNotes(before);
    StudyRun run(before, jobs);
    const auto progressLine = [&] {
        const StudyStatus now = run.snapshot();
        return fill(tr("%1, about %2 left"), now.counts().text(), roughDuration(now.secondsLeft() / pool.threads()));
    };
    whileShowing(progressLine, [&] { run.run(pool, {}); });

    const StudyStatus after = run.snapshot();
    const QString ran = fill(tr("Ran %1."), counted(std::ssize(jobs), tr("%1 job"), tr("%1 jobs")));
    print(ranges.isEmpty() ? fill(tr("%1 %2. The results are in %3\n"), ran, after.counts().text(), after.study.results)
                           : ran + '\n');
    // A worker answers for its own jobs only.
    const bool failed =
        ranges.isEmpty()
            ? after.counts().failed > 0
            : std::ranges::any_of(jobs, [&](Job job) { return after.record(job).state == JobState::Failed; }) ||
                  !std::ranges::all_of(after.datasets, &QString::isEmpty, &DatasetStatus::error);
    if (failed)
        throw Error(tr("Some jobs failed.\n") + after.failures().toPlainText().trimmed());
}

void plan(const Arguments& arguments)
{
    const int count = arguments.integer("batches", 0, 1, MostBatches);
    JobPool pool(arguments.threads());
    const StudyStatus status = statusToRun(arguments, pool);
    warnOfNotes(status);
    for (const DatasetStatus& dataset : status.datasets) {
        if (!dataset.error.isEmpty())
            warn(fill(tr("%1 is left out: %2"), dataset.entry.name, dataset.error));
    }
    const std::vector<Batch> batches = batchJobs(status, count);
    const QString program =
        arguments.has("program") ? arguments.text("program") : QCoreApplication::applicationFilePath();
    const WrittenPlan written = writePlan(status.study, batches, program, arguments.has("rerun"));
    if (batches.empty())
        return print(tr("No job is outstanding.\n"));
    print(fill(tr("%1 in %2, the longest about %3. Run them with either of:\n  parallel < %4\n  sbatch %5\n"),
               counted(std::ssize(status.outstanding()), tr("%1 job"), tr("%1 jobs")),
               counted(std::ssize(batches), tr("%1 batch"), tr("%1 batches")), roughDuration(batches.front().seconds),
               shellQuoted(written.parallelList), shellQuoted(written.slurmScript)));
}

QJsonObject statusJson(const StudyStatus& status)
{
    QJsonArray failures;
    for (const QStringList& row : status.failures().rows)
        failures << QJsonObject{{"dataset", row[0]}, {"member", row[1]}, {"resamples", row[2]}, {"cause", row[3]}};
    const JobCounts counts = status.counts();
    return {{"jobs", counts.total()},
            {"done", counts.done},
            {"waiting", counts.waiting},
            {"failed", counts.failed},
            {"failures", failures},
            {"notes", QJsonArray::fromStringList(status.dataWarnings() + status.provenanceNotes())},
            {"core_seconds_left", status.secondsLeft()},
            {"results", status.study.results}};
}

TextTable progressTable(const StudyStatus& status)
{
    TextTable table{{tr("Resamples done")}};
    for (const StudyMember& member : status.classifiers.members)
        table.header << member.id;
    for (int d = 0; d < status.datasetCount(); ++d) {
        QStringList& row = table.rows.emplace_back(QStringList{status.datasets[d].entry.name});
        for (int m = 0; m < status.classifiers.memberCount(); ++m)
            row << asText(countJobs(status.cell(d, m)).done);
    }
    return table;
}

void showStatus(const Arguments& arguments)
{
    JobPool pool(arguments.threads());
    const StudyStatus status = statusOf(studyFrom(arguments), pool);
    warnOfNotes(status);
    if (arguments.has("json"))
        return print(statusJson(status));
    const JobCounts counts = status.counts();
    print(fill("%1\n%2.\n", progressTable(status).toPlainText(), counts.text()));
    if (counts.waiting > 0)
        print(fill(tr("The rest should take about %1 on one core.\n"), roughDuration(status.secondsLeft())));
    if (counts.failed > 0)
        print('\n' + status.failures().toPlainText());
}

void exportSplits(const Arguments& arguments)
{
    const QString folder = arguments.required("out");
    const Study study = studyFrom(arguments);
    const WrittenSplits written = writeSplits(study, folder);
    for (const QString& warning : written.warnings)
        warn(warning);
    print(
        fill(tr("Wrote %1 of %2. To run a scikit-learn classifier on them:\n  python %3 MODULE.CLASS [KEY=VALUE]...\n"),
             counted(study.resamples, tr("%1 resample"), tr("%1 resamples")),
             counted(written.datasets.size(), tr("%1 dataset"), tr("%1 datasets")),
             shellQuoted(QDir(folder).filePath(SklearnScript))));
}

} // namespace

QList<QCommandLineOption> withStudyOptions(const QList<QCommandLineOption>& own)
{
    return own + QList<QCommandLineOption>{
                     {"datasets", tr("A file or folder to use in place of the study's. May be repeated."), "PATH"},
                     {"imported", tr("The folder of another tool's classifier, to add as a rival. May be repeated."),
                      "FOLDER"},
                     {"resamples", tr("In place of the study's."), "R"},
                     {"results", tr("The folder of predictions, in place of the study's."), "FOLDER"},
                     threadsOption()};
}

Study studyFrom(const Arguments& arguments)
{
    Study study = namedStudy(arguments.positionals(1).first());
    if (arguments.has("datasets"))
        study.datasets.clear();
    for (const QString& path : arguments.texts("datasets"))
        study.datasets.push_back({absolute(path)});
    for (const QString& path : arguments.texts("imported")) {
        if (!study.imported.contains(absolute(path)))
            study.imported << absolute(path);
        study.members << QDir(absolute(path)).dirName();
    }
    if (arguments.has("results"))
        study.results = absolute(arguments.text("results"));
    study.resamples = arguments.integer("resamples", study.resamples, 1, MostResamples);
    return study;
}

std::vector<Command> studyCommands()
{
    return {
        {"study run", "STUDY", tr("Run a study's outstanding jobs. STUDY is a file, or a bundled study such as quick."),
         withStudyOptions(
             {{"jobs", tr("Only these, as DATASET/MEMBER/FIRST-LAST. May be repeated."), "RANGE"}, rerunOption()}),
         run},
        {"study plan", "STUDY", tr("Write the outstanding jobs for GNU parallel and for Slurm."),
         withStudyOptions({{"batches", tr("How many to make. By default each takes a few minutes."), "N"},
                           {"program", tr("Where the workers find cawpe. The default is this program."), "PATH"},
                           rerunOption()}),
         plan},
        {"study status", "STUDY", tr("Show what is done, what failed and what is left."),
         withStudyOptions({{"json", tr("Print one JSON object.")}}), showStatus},
        {"study splits", "STUDY", tr("Write the data and the splits for other tools, with a script for scikit-learn."),
         withStudyOptions({{"out", tr("Where to write them."), "FOLDER"}}), exportSplits},
        {"study report", {}, tr("Analyse a study's results, and write a report with every figure and table.")}};
}

} // namespace cawpe
