#include "core/study/study_status.h"

#include "core/learners/registry.h"
#include "core/support/job_pool.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr int FitsInAJob = 11;
/// Writing a job's two files.
constexpr double LeastJobSeconds = 0.002;

double guessSeconds(const Recipe& recipe, const Shape& shape)
{
    const LearnerPtr learner = createLearner(recipe);
    return learner->cost(shape).seconds * (learner->estimatesItself() ? 1 : FitsInAJob) + LeastJobSeconds;
}

void surveyImported(StudyStatus& studyStatus, int dataset, int member)
{
    const QString& folder = studyStatus.classifiers.members[member].folder;
    const QString& name = studyStatus.datasets[dataset].entry.name;
    const std::vector<int> present = resamplesIn(folder, name);
    const JobRecord absent{JobState::Failed, 0, tr("The other tool has written no prediction file.")};
    for (int resample = 0; resample < studyStatus.study.resamples; ++resample)
        studyStatus.record({dataset, member, resample}) =
            std::ranges::binary_search(present, resample) ? JobRecord{JobState::Done} : absent;
}

void surveyMembers(StudyStatus& studyStatus, int index, const std::stop_token& stop)
{
    DatasetStatus& dataset = studyStatus.datasets[index];
    const LoadedDataset loaded = dataset.entry.path.isEmpty() ? LoadedDataset() : loadDataset(dataset.entry, stop);
    dataset.doubt = loaded.doubt;
    const Shape shape = loaded.data ? shapeOf(*loaded.data, int(resample(*loaded.data, 0, 0).train.size())) : Shape();
    for (int m = 0; m < studyStatus.classifiers.memberCount(); ++m) {
        throwIfStopped(stop);
        const StudyMember& member = studyStatus.classifiers.members[m];
        if (member.isImported()) {
            surveyImported(studyStatus, index, m);
            continue;
        }
        dataset.guesses[m] = guessSeconds(member.recipe, shape);
        for (int r = 0; r < studyStatus.study.resamples; ++r)
            studyStatus.record({index, m, r}) =
                JobFiles(member, dataset.entry.name, loaded.fingerprint, r, studyStatus.study.seed).inspect();
    }
}

void surveyDataset(StudyStatus& studyStatus, int index, const std::stop_token& stop)
{
    try {
        surveyMembers(studyStatus, index, stop);
    } catch (const InputError& error) {
        studyStatus.datasets[index].error = error.message();
        std::fill_n(&studyStatus.record({index, 0, 0}),
                    studyStatus.classifiers.memberCount() * studyStatus.study.resamples,
                    JobRecord{JobState::Failed, 0, error.message()});
    }
}

/// NaN if no job is done.
double measuredSeconds(std::span<const JobRecord> records)
{
    double seconds = 0;
    for (const JobRecord& record : records)
        seconds += record.seconds;
    const int done = countJobs(records).done;
    return done > 0 ? seconds / done + LeastJobSeconds : NAN;
}

/// "0-4, 7".
QString rangesText(const std::vector<int>& ascending)
{
    QStringList ranges;
    for (std::size_t first = 0, last = 0; first < ascending.size(); first = ++last) {
        while (last + 1 < ascending.size() && ascending[last + 1] == ascending[last] + 1)
            ++last;
        ranges << (first == last ? asText(ascending[first]) : fill("%1-%2", ascending[first], ascending[last]));
    }
    return ranges.join(", ");
}

} // namespace

void JobCounts::add(JobState state)
{
    ++*std::array{&waiting, &running, &done, &failed}[int(state)];
}

QString JobCounts::text() const
{
    const QString text = fill(tr("%1 of %2 done"), groupedNumber(done), counted(total(), tr("%1 job"), tr("%1 jobs")));
    return failed > 0 ? fill(tr("%1, %2 failed"), text, groupedNumber(failed)) : text;
}

JobCounts countJobs(std::span<const JobRecord> records)
{
    JobCounts counts;
    for (const JobRecord& record : records)
        counts.add(record.state);
    return counts;
}

std::size_t StudyStatus::indexOf(Job job) const
{
    return (std::size_t(job.dataset) * classifiers.memberCount() + job.member) * study.resamples + job.resample;
}

int StudyStatus::indexOfDataset(const QString& name) const
{
    const auto nameOf = [](const DatasetStatus& dataset) { return dataset.entry.name; };
    return int(std::ranges::find(datasets, name, nameOf) - datasets.begin());
}

std::span<const JobRecord> StudyStatus::cell(int dataset, int member) const
{
    return std::span(records).subspan(indexOf({dataset, member, 0}), study.resamples);
}

JobCounts StudyStatus::counts() const
{
    return countJobs(records);
}

std::vector<Job> StudyStatus::outstanding() const
{
    std::vector<int> order = indices(datasetCount());
    std::ranges::stable_sort(order, {}, [this](int d) {
        return std::accumulate(datasets[d].guesses.begin(), datasets[d].guesses.end(), 0.0);
    });
    std::vector<Job> jobs;
    for (const int d : order) {
        for (int m = 0; m < classifiers.memberCount() && datasets[d].error.isEmpty(); ++m) {
            for (int r = 0; r < study.resamples && !classifiers.members[m].isImported(); ++r) {
                if (record({d, m, r}).state != JobState::Done)
                    jobs.push_back({d, m, r});
            }
        }
    }
    return jobs;
}

std::vector<std::vector<double>> StudyStatus::expectedSeconds() const
{
    std::vector<std::vector<double>> seconds(datasetCount(), std::vector<double>(classifiers.memberCount()));
    for (int m = 0; m < classifiers.memberCount(); ++m) {
        double measured = 0;
        double guessed = 0;
        for (int d = 0; d < datasetCount(); ++d) {
            seconds[d][m] = measuredSeconds(cell(d, m));
            if (!std::isnan(seconds[d][m])) {
                measured += seconds[d][m];
                guessed += datasets[d].guesses[m];
            }
        }
        for (int d = 0; d < datasetCount(); ++d) {
            if (std::isnan(seconds[d][m]))
                seconds[d][m] = datasets[d].guesses[m] * (guessed > 0 ? measured / guessed : 1);
        }
    }
    return seconds;
}

double StudyStatus::secondsLeft() const
{
    const std::vector<std::vector<double>> seconds = expectedSeconds();
    double left = 0;
    for (int d = 0; d < datasetCount(); ++d) {
        for (int m = 0; m < classifiers.memberCount(); ++m) {
            const JobCounts jobs = countJobs(cell(d, m));
            left += (jobs.waiting + jobs.running) * seconds[d][m];
        }
    }
    return left;
}

TextTable StudyStatus::failures() const
{
    TextTable table{{tr("Dataset"), tr("Member"), tr("Resamples"), tr("Cause")}};
    for (int d = 0; d < datasetCount(); ++d) {
        const DatasetStatus& dataset = datasets[d];
        if (!dataset.error.isEmpty()) {
            table.rows.push_back({dataset.entry.name, tr("all"), tr("all"), dataset.error});
            continue;
        }
        for (int m = 0; m < classifiers.memberCount(); ++m) {
            std::map<QString, std::vector<int>> byCause;
            for (int r = 0; r < study.resamples; ++r) {
                if (const JobRecord& job = record({d, m, r}); job.state == JobState::Failed)
                    byCause[job.cause].push_back(r);
            }
            for (const auto& [cause, resamples] : byCause)
                table.rows.push_back({dataset.entry.name, classifiers.members[m].id, rangesText(resamples), cause});
        }
    }
    return table;
}

QStringList StudyStatus::doubts() const
{
    QStringList sentences;
    for (const DatasetStatus& dataset : datasets) {
        if (!dataset.doubt.isEmpty())
            sentences << fill("%1: %2", dataset.entry.name, dataset.doubt);
    }
    return sentences;
}

StudyStatus statusOf(const Study& study, JobPool& pool, const Progress& progress, const QStringList& only)
{
    StudyStatus studyStatus{study, classifiersOf(study)};
    if (study.datasets.empty() && !std::ranges::all_of(studyStatus.classifiers.members, &StudyMember::isImported))
        throw MissingDatasets(tr("The study has no datasets. Add a file or a folder."));
    for (const DatasetEntry& entry : findDatasets(study)) {
        if (only.isEmpty() || only.contains(entry.name))
            studyStatus.datasets.push_back(
                {.entry = entry, .guesses = std::vector<double>(studyStatus.classifiers.memberCount())});
    }
    const qint64 jobs = qint64(studyStatus.datasetCount()) * studyStatus.classifiers.memberCount() * study.resamples;
    if (jobs > MostJobs)
        throw InputError(
            fill(tr("The study has %1 jobs, and the most is %2."), groupedNumber(jobs), groupedNumber(MostJobs)));
    studyStatus.records.resize(jobs);
    pool.forEach(studyStatus.datasetCount(), [&](int index) {
        progress.report(double(index) / studyStatus.datasetCount());
        surveyDataset(studyStatus, index, progress.stopToken());
    });
    return studyStatus;
}

} // namespace cawpe
