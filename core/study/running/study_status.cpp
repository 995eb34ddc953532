#include "core/study/running/study_status.h"

#include "core/learners/registry.h"
#include "core/support/job_pool.h"
#include "core/support/text.h"

#include <QVersionNumber>

#include <set>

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

void inspectImported(StudyStatus& status, int dataset, int member)
{
    const QString& folder = status.classifiers.members[member].folder;
    const QString& name = status.datasets[dataset].entry.name;
    const std::vector<int> present = resamplesIn(folder, name);
    const JobRecord absent{JobState::Failed, 0, tr("The other tool has written no prediction file.")};
    for (int resample = 0; resample < status.study.resamples; ++resample)
        status.record({dataset, member, resample}) =
            std::ranges::binary_search(present, resample) ? JobRecord{JobState::Done} : absent;
}

/// What is on disk for each of a dataset's own jobs.
using DatasetResults = std::vector<std::pair<Job, std::vector<StoredResult>>>;

/// The other fingerprint that the same files seem to have had, if more jobs were finished on it than on today's.
QString earlierFingerprint(const DatasetStatus& dataset, const DatasetResults& stored, int seed)
{
    std::map<QString, int> finished;
    for (const auto& [job, results] : stored) {
        std::set<QString> fingerprints;
        for (const auto& [stamp, seconds] : results) {
            const bool mayBeOfTheseFiles = stamp.source.isEmpty() || stamp.source == dataset.sourceHash;
            if (stamp.seed == seed && (mayBeOfTheseFiles || stamp.data == dataset.fingerprint))
                fingerprints.insert(stamp.data);
        }
        for (const QString& fingerprint : fingerprints)
            ++finished[fingerprint];
    }
    const int today = finished[dataset.fingerprint];
    const auto most = std::ranges::max_element(finished, {}, [](const auto& entry) { return entry.second; });
    return most->second > today ? most->first : QString();
}

/// This version's result if there is one, else the latest version's.
const StoredResult* resultInUse(const std::vector<StoredResult>& results, const JobStamp& wanted)
{
    const auto preference = [&](const StoredResult& result) {
        return std::pair(result.stamp.version == wanted.version, QVersionNumber::fromString(result.stamp.version));
    };
    const StoredResult* best = nullptr;
    for (const StoredResult& result : results) {
        if (result.stamp.seed == wanted.seed && result.stamp.data == wanted.data &&
            (!best || preference(*best) < preference(result)))
            best = &result;
    }
    return best;
}

JobStamp stampInUse(const StudyStatus& status, int index)
{
    const DatasetStatus& dataset = status.datasets[index];
    return {.seed = status.study.seed,
            .data = dataset.earlierFingerprint.isEmpty() ? dataset.fingerprint : dataset.earlierFingerprint};
}

void readDataset(const StudyStatus& status, DatasetStatus& dataset, const std::stop_token& stop)
{
    dataset.sourceHash = sourceHash(dataset.entry);
    try {
        const LoadedDataset loaded = loadDataset(dataset.entry, stop);
        dataset.warnings = loaded.warnings;
        dataset.fingerprint = loaded.fingerprint;
        const Shape shape = shapeOf(*loaded.data, planOfResample(loaded.data, 0, 0)->trainRows(0).size());
        for (int m = 0; m < status.classifiers.memberCount(); ++m) {
            if (const StudyMember& member = status.classifiers.members[m]; !member.isImported())
                dataset.guesses[m] = guessSeconds(member.recipe, shape);
        }
    } catch (const InputError& error) {
        dataset.error = error.message();
    }
}

void inspectDataset(StudyStatus& status, int index, const std::stop_token& stop)
{
    DatasetStatus& dataset = status.datasets[index];
    if (!dataset.entry.path.isEmpty())
        readDataset(status, dataset, stop);
    DatasetResults stored;
    for (int m = 0; m < status.classifiers.memberCount(); ++m) {
        throwIfStopped(stop);
        if (status.classifiers.members[m].isImported()) {
            inspectImported(status, index, m);
            continue;
        }
        for (int r = 0; r < status.study.resamples; ++r)
            stored.emplace_back(Job{index, m, r}, status.filesOf({index, m, r}).results());
    }
    dataset.earlierFingerprint = earlierFingerprint(dataset, stored, status.study.seed);
    const bool isEarlier = !dataset.earlierFingerprint.isEmpty();
    if (!dataset.error.isEmpty() && !isEarlier) {
        std::fill_n(&status.record({index, 0, 0}), status.classifiers.memberCount() * status.study.resamples,
                    JobRecord{.state = JobState::Failed, .cause = dataset.error});
        return;
    }
    const JobStamp stamp = stampInUse(status, index);
    const JobRecord blocked{.state = JobState::Failed,
                            .cause = tr("It cannot join the dataset's other results, which were made from other data. "
                                        "Rerun the study.")};
    for (const auto& [job, results] : stored) {
        const StoredResult* result = resultInUse(results, stamp);
        status.record(job) = result ? result->record() : isEarlier ? blocked : status.filesOf(job).failure(stamp);
        dataset.unusedResults += !result && !results.empty();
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
        if (!datasets[d].error.isEmpty() || !datasets[d].earlierFingerprint.isEmpty())
            continue;
        for (int m = 0; m < classifiers.memberCount(); ++m) {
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
        if (!dataset.error.isEmpty() && dataset.earlierFingerprint.isEmpty()) {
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

TextTable StudyStatus::warningsTable() const
{
    TextTable table{{tr("Dataset"), tr("Warning")}};
    for (const DatasetStatus& dataset : datasets) {
        for (const QString& warning : dataset.warnings)
            table.rows.push_back({dataset.entry.name, warning});
    }
    return table;
}

QStringList StudyStatus::dataWarnings() const
{
    QMap<QString, QStringList> namesByWarning;
    for (const QStringList& row : warningsTable().rows)
        namesByWarning[row[1]] << row[0];
    QStringList sentences;
    for (const auto& [warning, names] : namesByWarning.asKeyValueRange())
        sentences << fill("%1: %2", listed(names, 200), warning);
    sentences.sort(Qt::CaseInsensitive);
    return sentences;
}

QStringList StudyStatus::provenanceNotes() const
{
    std::map<QString, int> byVersion;
    for (const JobRecord& record : records) {
        if (!record.otherVersion.isEmpty())
            ++byVersion[record.otherVersion];
    }
    QStringList sentences;
    for (const auto& [version, jobs] : byVersion)
        sentences << fill(tr("Version %1 of CAWPE Workbench made %2 of the %3 results, and this is version %4."),
                          version, groupedNumber(jobs), groupedNumber(counts().done), cawpe::version());
    QStringList earlier;
    int unused = 0;
    for (const DatasetStatus& dataset : datasets) {
        if (!dataset.earlierFingerprint.isEmpty())
            earlier << dataset.entry.name;
        unused += dataset.unusedResults;
    }
    if (!earlier.isEmpty())
        sentences << fill(tr("The results for %1 were made from other data than the files give now: the files, their "
                             "settings or the way they are read has changed. They are reported as they were made."),
                          listed(earlier, 200));
    if (unused > 0 && counts().done < counts().total())
        sentences << counted(unused,
                             tr("%1 job has results from another seed or other data, which are kept but not used."),
                             tr("%1 jobs have results from another seed or other data, which are kept but not used."));
    return sentences;
}

bool StudyStatus::hasEarlierResults() const
{
    return !std::ranges::all_of(records, &QString::isEmpty, &JobRecord::otherVersion) ||
           !std::ranges::all_of(datasets, &QString::isEmpty, &DatasetStatus::earlierFingerprint);
}

StudyStatus StudyStatus::forRerun() const
{
    StudyStatus status = *this;
    for (int d = 0; d < datasetCount(); ++d) {
        if (!datasets[d].error.isEmpty())
            continue;
        const bool isEarlier = !std::exchange(status.datasets[d].earlierFingerprint, {}).isEmpty();
        for (int m = 0; m < classifiers.memberCount(); ++m) {
            for (int r = 0; r < study.resamples && !classifiers.members[m].isImported(); ++r) {
                if (isEarlier || !record({d, m, r}).otherVersion.isEmpty())
                    status.record({d, m, r}) = {};
            }
        }
    }
    return status;
}

JobFiles StudyStatus::filesOf(Job job) const
{
    return {classifiers.members[job.member], datasets[job.dataset].entry.name, job.resample};
}

FilePair StudyStatus::read(Job job) const
{
    JobStamp stamp = stampInUse(*this, job.dataset);
    if (const QString& version = record(job).otherVersion; !version.isEmpty())
        stamp.version = version;
    return filesOf(job).read(stamp);
}

StudyStatus statusOf(const Study& study, JobPool& pool, const Progress& progress, const QStringList& only)
{
    StudyStatus status{study, classifiersOf(study)};
    if (study.datasets.empty() && !std::ranges::all_of(status.classifiers.members, &StudyMember::isImported))
        throw MissingDatasets(tr("The study has no datasets. Add a file or a folder."));
    for (const DatasetEntry& entry : findDatasets(study)) {
        if (only.isEmpty() || only.contains(entry.name))
            status.datasets.push_back(
                {.entry = entry, .guesses = std::vector<double>(status.classifiers.memberCount())});
    }
    const qint64 jobs = qint64(status.datasetCount()) * status.classifiers.memberCount() * study.resamples;
    if (jobs > MostJobs)
        throw InputError(
            fill(tr("The study has %1 jobs, and the most is %2."), groupedNumber(jobs), groupedNumber(MostJobs)));
    status.records.resize(jobs);
    pool.forEach(status.datasetCount(), [&](int index) {
        progress.report(double(index) / status.datasetCount());
        inspectDataset(status, index, progress.stopToken());
    });
    return status;
}

} // namespace cawpe
