#include "core/study/running/cluster_plan.h"

#include "core/support/files.h"
#include "core/support/text.h"

#include <QRegularExpression>

#include <set>

namespace cawpe {
namespace {

constexpr double UsualBatchSeconds = 300;
constexpr int FewestBatches = 16;
/// Keeps a command well inside the system's limit on one argument, which is how a shell receives it.
constexpr int MostRangesInABatch = 400;
/// Slurm ends a task at its limit, and the expected times are guesses, so the limit is generous.
constexpr double SlurmTimeFactor = 6;
constexpr int LeastSlurmMinutes = 30;
constexpr double MostSlurmMinutes = 365 * 24 * 60;

struct Range {
    Job first;
    int lastResample;
};

Batch batchOf(const StudyStatus& status, const std::vector<Range>& ranges, double seconds)
{
    Batch batch{.seconds = seconds};
    for (const Range& range : ranges)
        batch.ranges << fill("%1/%2/%3-%4", status.datasets[range.first.dataset].entry.name,
                             status.classifiers.members[range.first.member].id, range.first.resample,
                             range.lastResample);
    return batch;
}

QString commandOf(const Batch& batch, QStringList words)
{
    for (const QString& range : batch.ranges)
        words << "--jobs=" + range;
    for (QString& word : words) {
        if (word.contains('\n'))
            throw InputError(fill(tr("\"%1\" has a line break in it, so it cannot go in a list of commands."), word));
        word = shellQuoted(word);
    }
    return words.join(' ');
}

/// `path` as the value of an #SBATCH option that takes a pattern for a file's name.
QString slurmQuoted(QString path)
{
    return '"' + path.replace('\\', "\\\\").replace('"', "\\\"").replace('%', "%%").replace('\n', ' ') + '"';
}

/// Holds its commands itself. Slurm copies a script when it is submitted, so planning again does not disturb it.
QString slurmScript(const QStringList& commands, double longestSeconds, const QString& logFolder)
{
    const int minutes = LeastSlurmMinutes + int(std::min(SlurmTimeFactor * longestSeconds / 60, MostSlurmMinutes));
    QString script = fill("#!/bin/sh\n#SBATCH --job-name=cawpe-study\n#SBATCH --array=1-%1\n#SBATCH --ntasks=1\n"
                          "#SBATCH --cpus-per-task=1\n#SBATCH --time=%2\n",
                          std::max<qsizetype>(1, commands.size()), minutes);
    script += "#SBATCH --output=" + slurmQuoted(logFolder) + "/%A_%a.log\n\n";
    script += "case \"${SLURM_ARRAY_TASK_ID:?Submit this with sbatch}\" in\n";
    for (int i = 0; i < commands.size(); ++i)
        script += fill("%1) exec %2 ;;\n", i + 1, commands[i]);
    return script + "esac\n";
}

} // namespace

std::vector<Batch> batchJobs(const StudyStatus& status, int count)
{
    const std::vector<Job> jobs = status.outstanding();
    const std::vector<std::vector<double>> expected = status.expectedSeconds();
    double left = 0;
    for (const Job job : jobs)
        left += expected[job.dataset][job.member];
    if (count == 0)
        count = int(std::clamp<double>(left / UsualBatchSeconds, FewestBatches, MostBatches));

    std::vector<Batch> batches;
    std::vector<Range> ranges;
    double seconds = 0;
    for (const Job& job : jobs) {
        const bool continues = !ranges.empty() && job == Job{ranges.back().first.dataset, ranges.back().first.member,
                                                             ranges.back().lastResample + 1};
        if (continues)
            ++ranges.back().lastResample;
        else
            ranges.push_back({job, job.resample});
        seconds += expected[job.dataset][job.member];
        const int batchesLeft = count - int(batches.size());
        const bool isFull = (batchesLeft > 1 && seconds >= left / batchesLeft) || ranges.size() >= MostRangesInABatch;
        if (isFull || &job == &jobs.back()) {
            batches.push_back(batchOf(status, std::exchange(ranges, {}), seconds));
            left -= std::exchange(seconds, 0);
        }
    }
    std::ranges::stable_sort(batches, std::greater(), &Batch::seconds);
    return batches;
}

WrittenPlan writePlan(const Study& study, const std::vector<Batch>& batches, const QString& program, bool rerun)
{
    const QString folder = study.results + "/plan";
    const QString studyPath = folder + "/planned" + StudySuffix;
    QStringList worker{program, "study", "run", studyPath, "--threads=1"};
    if (rerun)
        worker << "--rerun";
    QStringList commands;
    QString list;
    for (const Batch& batch : batches) {
        commands << commandOf(batch, worker);
        list += commands.last() + '\n';
    }
    const WrittenPlan plan{folder + "/commands.txt", folder + "/slurm.sh"};
    makeFolder(folder + "/logs");
    saveStudy(study, studyPath);
    saveAtomically(plan.parallelList, list.toUtf8());
    saveAtomically(plan.slurmScript,
                   slurmScript(commands, batches.empty() ? 0 : batches.front().seconds, folder + "/logs").toUtf8());
    return plan;
}

QStringList datasetsOfRanges(const QStringList& ranges)
{
    QStringList names;
    for (const QString& range : ranges)
        names << range.section('/', 0, 0);
    return names;
}

std::vector<Job> jobsInRanges(const StudyStatus& status, const QStringList& ranges)
{
    static const QRegularExpression form(R"(^([^/]+)/([^/]+)/(\d{1,6})-(\d{1,6})$)");
    const std::vector<StudyMember>& members = status.classifiers.members;
    std::set<const JobRecord*> wanted;
    for (const QString& range : ranges) {
        const QRegularExpressionMatch match = form.match(range);
        const int dataset = status.indexOfDataset(match.captured(1));
        const auto member = std::ranges::find(members, match.captured(2), &StudyMember::id);
        const int first = match.captured(3).toInt();
        const int last = match.captured(4).toInt();
        if (dataset == status.datasetCount() || member == members.end() || first > last ||
            last >= status.study.resamples)
            throw InputError(fill(tr("The study has no jobs \"%1\". Write DATASET/MEMBER/FIRST-LAST."), range));
        for (int r = first; r <= last; ++r)
            wanted.insert(&status.record({dataset, int(member - members.begin()), r}));
    }
    std::vector<Job> jobs = status.outstanding();
    std::erase_if(jobs, [&](Job job) { return !wanted.contains(&status.record(job)); });
    return jobs;
}

} // namespace cawpe
