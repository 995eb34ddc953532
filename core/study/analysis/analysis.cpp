#include "core/study/analysis/analysis.h"

#include "core/evaluation/combining.h"
#include "core/evaluation/scores.h"
#include "core/study/analysis/ranked_sets.h"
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

bool isDone(const StudyStatus& status, Job job)
{
    return status.record(job).state == JobState::Done;
}

/// One member with no results would otherwise leave no resample complete.
std::vector<int> membersWithResults(const StudyStatus& status)
{
    std::vector<int> members = indices(status.classifiers.memberCount());
    std::erase_if(members, [&](int member) {
        return std::ranges::all_of(indices(status.datasetCount()),
                                   [&](int dataset) { return countJobs(status.cell(dataset, member)).done == 0; });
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
QString obstacle(const StudyStatus& status, const std::vector<int>& members, int dataset, int resample)
{
    if (!status.datasets[dataset].error.isEmpty() && status.datasets[dataset].earlierFingerprint.isEmpty())
        return status.datasets[dataset].error;
    for (const int member : members) {
        if (const JobRecord& record = status.record({dataset, member, resample}); record.state == JobState::Failed)
            return fill("%1: %2", status.classifiers.members[member].name, record.cause);
    }
    const bool complete = std::ranges::all_of(members, [&](int m) { return isDone(status, {dataset, m, resample}); });
    return complete ? QString() : tr("Not every member has been run.");
}

double secondsOf(const Classifier& classifier, const std::vector<FilePair>& files)
{
    double seconds = 0;
    for (const int member : classifier.members) {
        seconds += files[member].test.header.fitSeconds;
        if (!classifier.combiner.id.isEmpty())
            seconds += std::fmax(files[member].train.header.estimateSeconds, 0);
    }
    return seconds;
}

ResampleScores scoresOf(const Classifier& classifier, const PredictionSet& all, const std::stop_token& stop)
{
    throwIfStopped(stop);
    const PredictionSet set = all.withMembers(classifier.members);
    const Matrix cases = classifier.combiner.id.isEmpty()
                             ? set.members.front().predictions->test
                             : Outcome::of(set, {classifier.combiner, classifier.alpha}, stop).cases;
    ResampleScores scores{};
    for (const Metric metric : AllMetrics)
        scores.test[int(metric)] = score(*set.plan, metric, cases);
    if (classifier.scoresTrain) {
        const MemberProbabilities predicted = set.trainProbabilities(0);
        const Matrix blended = blend(predicted.members, cawpeWeights(set.merits(0), classifier.alpha));
        const std::vector<int> labels = predicted.rows.labels();
        for (const Metric metric : AllMetrics)
            scores.train[int(metric)] = pooledScore(metric, {{labels, blended}}, predicted.rows.classCounts());
    }
    return scores;
}

void scoreResample(ResampleResult& result, const Analysis& analysis, const StudyStatus& status,
                   const std::vector<int>& members, DatasetCache& cache, const std::stop_token& stop)
{
    const DatasetStatus& dataset = status.datasets[result.dataset];
    const bool hasData = !dataset.entry.path.isEmpty() && dataset.earlierFingerprint.isEmpty();
    const auto loaded = hasData ? cache.get(result.dataset, dataset.entry) : nullptr;
    if (loaded && loaded->fingerprint != dataset.fingerprint)
        throw InputError(tr("The data has changed since its results were made."));
    ResampleFiles files(1);
    for (const int member : members)
        files[0].push_back(status.read({result.dataset, member, result.resample}));
    const PlanPtr plan = std::ranges::all_of(analysis.declared.members, &StudyMember::isImported)
                             ? planOfFiles(dataset.entry.name, files)
                         : loaded ? planOfResample(loaded->data, result.resample, status.study.seed)
                                  : planOfFiles(dataset.entry.name, files, status.study.seed);
    const PredictionSet set = setOfFiles(plan, files);
    result.traits = traitsOf(loaded ? *loaded->data : plan->data(), plan->trainRows(0).size());
    for (const Classifier& classifier : analysis.classifiers) {
        result.resampleScores.push_back(scoresOf(classifier, set, stop));
        result.resampleScores.back().seconds = secondsOf(classifier, files[0]);
    }
}

/// Datasets that lack the same number of resamples for the same reason share a sentence.
void gather(Analysis& analysis, const StudyStatus& status, std::vector<ResampleResult> results)
{
    const int resamples = status.study.resamples;
    std::map<std::pair<QString, int>, QStringList> lacking;
    for (int d = 0; d < status.datasetCount(); ++d) {
        AnalysedDataset dataset{status.datasets[d].entry};
        QString reason;
        for (ResampleResult& result : std::span(results).subspan(std::size_t(d) * resamples, resamples)) {
            if (result.error.isEmpty()) {
                dataset.traits = result.traits;
                dataset.resampleScores.push_back(std::move(result.resampleScores));
            } else if (reason.isEmpty()) {
                reason = result.error;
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
        ScoreColumn column{.name = classifiers[index].name, .ink = classifiers[index].ink};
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

Analysis analyse(const StudyStatus& status, JobPool& pool, const Progress& progress)
{
    const std::vector<int> members = membersWithResults(status);
    if (members.empty())
        throw InputError(tr("The study has no results yet. Run it first."));
    Analysis analysis{status.study.title.isEmpty() ? tr("Study") : status.study.title,
                      status.classifiers.keeping(members)};
    analysis.leftOut = droppedClassifiers(status.classifiers, analysis.declared);
    analysis.notes = status.provenanceNotes();
    listClassifiers(analysis, status.study);

    std::vector<ResampleResult> results;
    for (int d = 0; d < status.datasetCount(); ++d) {
        for (int r = 0; r < status.study.resamples; ++r)
            results.push_back({.dataset = d, .resample = r, .error = obstacle(status, members, d, r)});
    }
    DatasetCache cache(status.datasetCount(), progress.stopToken());
    pool.forEach(int(results.size()), [&](int index) {
        progress.report(double(index) / double(results.size()));
        try {
            if (results[index].error.isEmpty())
                scoreResample(results[index], analysis, status, members, cache, progress.stopToken());
        } catch (const Error& error) {
            results[index].error = error.message();
        }
    });
    gather(analysis, status, std::move(results));
    if (analysis.datasets.empty())
        throw InputError(fill(tr("No resample has usable results from every member. %1"), analysis.leftOut.join(' ')));
    return analysis;
}

} // namespace cawpe
