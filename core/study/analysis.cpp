#include "core/study/analysis.h"

#include "core/evaluation/combining.h"
#include "core/evaluation/scores.h"
#include "core/study/contenders.h"
#include "core/support/job_pool.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

/// One resample of one dataset, on its way into the analysis.
struct ResampleResult {
    int dataset;
    int resample;
    std::vector<ResampleScores> resampleScores;
    DatasetTraits traits;
    QString error;
};

bool isDone(const StudyStatus& studyStatus, Job job)
{
    return studyStatus.record(job).state == JobState::Done;
}

/// One member with no results would otherwise leave no resample complete.
std::vector<int> membersWithResults(const StudyStatus& studyStatus)
{
    std::vector<int> members = indices(studyStatus.classifiers.memberCount());
    std::erase_if(members, [&](int member) {
        return std::ranges::all_of(indices(studyStatus.datasetCount()),
                                   [&](int dataset) { return countJobs(studyStatus.cell(dataset, member)).done == 0; });
    });
    return members;
}

QStringList droppedClassifiers(const StudyClassifiers& whole, const StudyClassifiers& kept)
{
    QStringList sentences;
    for (const StudyMember& member : whole.members) {
        if (std::ranges::count(kept.members, member.id, &StudyMember::id) == 0)
            sentences << fill(tr("%1 is left out: it has no results."), member.name);
    }
    for (const StudyEnsemble& ensemble : whole.ensembles) {
        if (std::ranges::count(kept.ensembles, ensemble.name, &StudyEnsemble::name) == 0)
            sentences << fill(tr("%1 is left out: one of its members has no results."), ensemble.name);
    }
    return sentences;
}

/// Why a resample cannot be analysed, or nothing.
QString obstacle(const StudyStatus& studyStatus, const std::vector<int>& members, int dataset, int resample)
{
    if (!studyStatus.datasets[dataset].error.isEmpty())
        return studyStatus.datasets[dataset].error;
    for (const int member : members) {
        if (const JobRecord& record = studyStatus.record({dataset, member, resample}); record.state == JobState::Failed)
            return fill("%1: %2", studyStatus.classifiers.members[member].name, record.cause);
    }
    const bool complete = std::ranges::all_of(members, [&](int m) {
        return isDone(studyStatus, {dataset, m, resample});
    });
    return complete ? QString() : tr("Not every member has been run.");
}

double secondsOf(const Contender& contender, const std::vector<FilePair>& files)
{
    double seconds = 0;
    for (const int member : contender.members) {
        seconds += files[member].test.header.fitSeconds;
        if (!contender.combiner.id.isEmpty())
            seconds += std::fmax(files[member].train.header.estimateSeconds, 0);
    }
    return seconds;
}

ResampleScores trialOf(const Contender& contender, const PredictionSet& all, const std::stop_token& stop)
{
    throwIfStopped(stop);
    const PredictionSet set = all.withMembers(contender.members);
    const Matrix cases = contender.combiner.id.isEmpty() ? set.members.front().predictions->test
                                                         : combineCases(contender.combiner, set, contender.alpha, stop);
    ResampleScores trial{};
    for (const Metric metric : AllMetrics)
        trial.test[int(metric)] = score(*set.plan, metric, cases);
    if (contender.scoresTrain) {
        const MemberProbabilities predicted = set.trainProbabilities(0);
        const Matrix blended = blend(predicted.members, cawpeWeights(set.trainAccuracies(0), contender.alpha));
        const std::vector<int> labels = predicted.rows.labels();
        for (const Metric metric : AllMetrics)
            trial.train[int(metric)] = pooledScore(metric, {{labels, blended}}, predicted.rows.classCounts());
    }
    return trial;
}

void sit(ResampleResult& resampleResult, const Analysis& analysis, const StudyStatus& studyStatus, DatasetCache& cache,
         const std::stop_token& stop)
{
    const DatasetEntry& entry = studyStatus.datasets[resampleResult.dataset].entry;
    const bool allImported = std::ranges::all_of(analysis.classifiers.members, &StudyMember::isImported);
    const auto loaded = entry.path.isEmpty() ? nullptr : cache.get(resampleResult.dataset, entry);
    ResampleFiles files(1);
    for (const StudyMember& member : analysis.classifiers.members)
        files[0].push_back(JobFiles(member, entry.name, loaded ? loaded->fingerprint : "", resampleResult.resample,
                                    studyStatus.study.seed)
                               .read());
    const PlanPtr plan = allImported ? planOfFiles(entry.name, files)
                                     : planOfResample(loaded->data, resampleResult.resample, studyStatus.study.seed);
    const PredictionSet set = setOfFiles(plan, files);
    resampleResult.traits = traitsOf(loaded ? *loaded->data : plan->data(), plan->trainRows(0).size());
    for (const Contender& contender : analysis.contenders) {
        resampleResult.resampleScores.push_back(trialOf(contender, set, stop));
        resampleResult.resampleScores.back().seconds = secondsOf(contender, files[0]);
    }
}

/// Datasets that lack the same number of resamples for the same reason share a sentence.
void gather(Analysis& analysis, const StudyStatus& studyStatus, std::vector<ResampleResult> sittings)
{
    const int resamples = studyStatus.study.resamples;
    std::map<std::pair<QString, int>, QStringList> lacking;
    for (int d = 0; d < studyStatus.datasetCount(); ++d) {
        AnalysedDataset dataset{studyStatus.datasets[d].entry};
        QString reason;
        for (ResampleResult& resampleResult : std::span(sittings).subspan(std::size_t(d) * resamples, resamples)) {
            if (resampleResult.error.isEmpty()) {
                dataset.traits = resampleResult.traits;
                dataset.resampleScores.push_back(std::move(resampleResult.resampleScores));
            } else if (reason.isEmpty()) {
                reason = resampleResult.error;
            }
        }
        if (!reason.isEmpty())
            lacking[{reason, int(dataset.resampleScores.size())}] << dataset.entry.name;
        if (!dataset.resampleScores.empty())
            analysis.datasets.push_back(std::move(dataset));
    }
    for (const auto& [gap, names] : lacking) {
        const auto& [reason, present] = gap;
        analysis.leftOut << (present == 0 ? fill(tr("Left out: %1. %2"), listed(names, 200), reason)
                                          : fill(tr("Only %1 of %2 resamples: %3. %4"), present, resamples,
                                                 listed(names, 200), reason));
    }
}

} // namespace

Measure measureOf(Metric metric)
{
    return {metricName(metric), higherIsBetter(metric),
            metric == Metric::Accuracy || metric == Metric::BalancedAccuracy};
}

ScoreTable Analysis::table(const std::vector<int>& chosen, Metric metric, Part part) const
{
    ScoreTable table{title, measureOf(metric)};
    for (const AnalysedDataset& dataset : datasets)
        table.datasets << dataset.entry.name;
    for (const int index : chosen) {
        ScoreColumn column{.name = contenders[index].name, .ink = contenders[index].ink};
        for (const AnalysedDataset& dataset : datasets) {
            std::vector<double> scores;
            for (const std::vector<ResampleScores>& resampleScores : dataset.resampleScores)
                scores.push_back(
                    (part == Part::Test ? resampleScores[index].test : resampleScores[index].train)[int(metric)]);
            // Whether a score is defined depends on the labels alone, so resamples stay paired.
            std::erase_if(scores, [](double score) { return std::isnan(score); });
            column.scores.push_back(mean(scores));
            column.resamples.push_back(std::move(scores));
        }
        table.columns.push_back(std::move(column));
    }
    return table.complete();
}

const AnalysedDataset* Analysis::dataset(const QString& name) const
{
    const auto found = std::ranges::find(datasets, name, [](const AnalysedDataset& one) { return one.entry.name; });
    return found == datasets.end() ? nullptr : &*found;
}

QString Analysis::scope() const
{
    const auto [fewest, most] = std::ranges::minmax_element(
        datasets, {}, [](const AnalysedDataset& dataset) { return dataset.resampleScores.size(); });
    const QString resamples = counted(std::ssize(most->resampleScores), tr("%1 resample"), tr("%1 resamples"));
    return fill(tr("%1, %2 each"), counted(std::ssize(datasets), tr("%1 dataset"), tr("%1 datasets")),
                fewest->resampleScores.size() == most->resampleScores.size()
                    ? resamples
                    : fill(tr("%1 to %2"), fewest->resampleScores.size(), resamples));
}

Analysis analyse(const StudyStatus& studyStatus, JobPool& pool, const Progress& progress)
{
    const std::vector<int> members = membersWithResults(studyStatus);
    if (members.empty())
        throw InputError(tr("The study has no results yet. Run it first."));
    Analysis analysis{studyStatus.study.title.isEmpty() ? tr("Study") : studyStatus.study.title,
                      studyStatus.classifiers.keeping(members)};
    analysis.leftOut = droppedClassifiers(studyStatus.classifiers, analysis.classifiers);
    enlistContenders(analysis, studyStatus.study);

    std::vector<ResampleResult> sittings;
    for (int d = 0; d < studyStatus.datasetCount(); ++d) {
        for (int r = 0; r < studyStatus.study.resamples; ++r)
            sittings.push_back({.dataset = d, .resample = r, .error = obstacle(studyStatus, members, d, r)});
    }
    DatasetCache cache(studyStatus.datasetCount(), progress.stopToken());
    pool.forEach(int(sittings.size()), [&](int index) {
        progress.report(double(index) / double(sittings.size()));
        try {
            if (sittings[index].error.isEmpty())
                sit(sittings[index], analysis, studyStatus, cache, progress.stopToken());
        } catch (const Error& error) {
            sittings[index].error = error.message();
        }
    });
    gather(analysis, studyStatus, std::move(sittings));
    if (analysis.datasets.empty())
        throw InputError(fill(tr("No resample has usable results from every member. %1"), analysis.leftOut.join(' ')));
    return analysis;
}

} // namespace cawpe
