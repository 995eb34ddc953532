#include "core/studies/survey.h"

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

void surveyImported(Survey& survey, int dataset, int member)
{
    const QString& folder = survey.lineup.members[member].folder;
    const QString& name = survey.datasets[dataset].entry.name;
    const std::vector<int> present = resamplesIn(folder, name);
    const JobRecord absent{JobState::Failed, 0, tr("The other tool has written no prediction file.")};
    for (int resample = 0; resample < survey.study.resamples; ++resample)
        survey.record({dataset, member, resample}) =
            std::ranges::binary_search(present, resample) ? JobRecord{JobState::Done} : absent;
}

void surveyMembers(Survey& survey, int index, const std::stop_token& stop)
{
    SurveyedDataset& dataset = survey.datasets[index];
    const LoadedDataset loaded = dataset.entry.path.isEmpty() ? LoadedDataset() : loadDataset(dataset.entry, stop);
    dataset.doubt = loaded.doubt;
    const Shape shape = loaded.data ? shapeOf(*loaded.data, int(resample(*loaded.data, 0, 0).train.size())) : Shape();
    for (int m = 0; m < survey.lineup.memberCount(); ++m) {
        throwIfStopped(stop);
        const StudyMember& member = survey.lineup.members[m];
        if (member.isImported()) {
            surveyImported(survey, index, m);
            continue;
        }
        dataset.guesses[m] = guessSeconds(member.recipe, shape);
        for (int r = 0; r < survey.study.resamples; ++r)
            survey.record({index, m, r}) =
                JobFiles(member, dataset.entry.name, loaded.fingerprint, r, survey.study.seed).inspect();
    }
}

void surveyDataset(Survey& survey, int index, const std::stop_token& stop)
{
    try {
        surveyMembers(survey, index, stop);
    } catch (const InputError& error) {
        survey.datasets[index].error = error.message();
        std::fill_n(&survey.record({index, 0, 0}), survey.lineup.memberCount() * survey.study.resamples,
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

std::size_t Survey::indexOf(Job job) const
{
    return (std::size_t(job.dataset) * lineup.memberCount() + job.member) * study.resamples + job.resample;
}

int Survey::indexOfDataset(const QString& name) const
{
    const auto nameOf = [](const SurveyedDataset& dataset) { return dataset.entry.name; };
    return int(std::ranges::find(datasets, name, nameOf) - datasets.begin());
}

std::span<const JobRecord> Survey::cell(int dataset, int member) const
{
    return std::span(records).subspan(indexOf({dataset, member, 0}), study.resamples);
}

JobCounts Survey::counts() const
{
    return countJobs(records);
}

std::vector<Job> Survey::outstanding() const
{
    std::vector<int> order = indices(datasetCount());
    std::ranges::stable_sort(order, {}, [this](int d) {
        return std::accumulate(datasets[d].guesses.begin(), datasets[d].guesses.end(), 0.0);
    });
    std::vector<Job> jobs;
    for (const int d : order) {
        for (int m = 0; m < lineup.memberCount() && datasets[d].error.isEmpty(); ++m) {
            for (int r = 0; r < study.resamples && !lineup.members[m].isImported(); ++r) {
                if (record({d, m, r}).state != JobState::Done)
                    jobs.push_back({d, m, r});
            }
        }
    }
    return jobs;
}

std::vector<std::vector<double>> Survey::expectedSeconds() const
{
    std::vector<std::vector<double>> seconds(datasetCount(), std::vector<double>(lineup.memberCount()));
    for (int m = 0; m < lineup.memberCount(); ++m) {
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

double Survey::secondsLeft() const
{
    const std::vector<std::vector<double>> seconds = expectedSeconds();
    double left = 0;
    for (int d = 0; d < datasetCount(); ++d) {
        for (int m = 0; m < lineup.memberCount(); ++m) {
            const JobCounts jobs = countJobs(cell(d, m));
            left += (jobs.waiting + jobs.running) * seconds[d][m];
        }
    }
    return left;
}

TextTable Survey::failures() const
{
    TextTable table{{tr("Dataset"), tr("Member"), tr("Resamples"), tr("Cause")}};
    for (int d = 0; d < datasetCount(); ++d) {
        const SurveyedDataset& dataset = datasets[d];
        if (!dataset.error.isEmpty()) {
            table.rows.push_back({dataset.entry.name, tr("all"), tr("all"), dataset.error});
            continue;
        }
        for (int m = 0; m < lineup.memberCount(); ++m) {
            std::map<QString, std::vector<int>> byCause;
            for (int r = 0; r < study.resamples; ++r) {
                if (const JobRecord& job = record({d, m, r}); job.state == JobState::Failed)
                    byCause[job.cause].push_back(r);
            }
            for (const auto& [cause, resamples] : byCause)
                table.rows.push_back({dataset.entry.name, lineup.members[m].id, rangesText(resamples), cause});
        }
    }
    return table;
}

QStringList Survey::doubts() const
{
    QStringList sentences;
    for (const SurveyedDataset& dataset : datasets) {
        if (!dataset.doubt.isEmpty())
            sentences << fill("%1: %2", dataset.entry.name, dataset.doubt);
    }
    return sentences;
}

Survey surveyStudy(const Study& study, JobPool& pool, const Progress& progress, const QStringList& only)
{
    Survey survey{study, lineupOf(study)};
    if (study.datasets.empty() && !std::ranges::all_of(survey.lineup.members, &StudyMember::isImported))
        throw MissingDatasets(tr("The study has no datasets. Add a file or a folder."));
    for (const DatasetEntry& entry : findDatasets(study)) {
        if (only.isEmpty() || only.contains(entry.name))
            survey.datasets.push_back({.entry = entry, .guesses = std::vector<double>(survey.lineup.memberCount())});
    }
    const qint64 jobs = qint64(survey.datasetCount()) * survey.lineup.memberCount() * study.resamples;
    if (jobs > MostJobs)
        throw InputError(
            fill(tr("The study has %1 jobs, and the most is %2."), groupedNumber(jobs), groupedNumber(MostJobs)));
    survey.records.resize(jobs);
    pool.forEach(survey.datasetCount(), [&](int index) {
        progress.report(double(index) / survey.datasetCount());
        surveyDataset(survey, index, progress.stopToken());
    });
    return survey;
}

} // namespace cawpe
