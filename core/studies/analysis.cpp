#include "core/studies/analysis.h"

#include "core/evaluation/combining.h"
#include "core/evaluation/scores.h"
#include "core/studies/contenders.h"
#include "core/support/job_pool.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

/// One resample of one dataset, on its way into the analysis.
struct Sitting {
    int dataset;
    int resample;
    std::vector<Trial> trials;
    DatasetTraits traits;
    QString error;
};

bool isDone(const Survey& survey, Job job)
{
    return survey.record(job).state == JobState::Done;
}

/// One member with no results would otherwise leave no resample complete.
std::vector<int> membersWithResults(const Survey& survey)
{
    std::vector<int> members = indices(survey.lineup.memberCount());
    std::erase_if(members, [&](int member) {
        return std::ranges::all_of(indices(survey.datasetCount()),
                                   [&](int dataset) { return countJobs(survey.cell(dataset, member)).done == 0; });
    });
    return members;
}

QStringList droppedClassifiers(const Lineup& whole, const Lineup& kept)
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
QString obstacle(const Survey& survey, const std::vector<int>& members, int dataset, int resample)
{
    if (!survey.datasets[dataset].error.isEmpty())
        return survey.datasets[dataset].error;
    for (const int member : members) {
        if (const JobRecord& record = survey.record({dataset, member, resample}); record.state == JobState::Failed)
            return fill("%1: %2", survey.lineup.members[member].name, record.cause);
    }
    const bool complete = std::ranges::all_of(members, [&](int m) { return isDone(survey, {dataset, m, resample}); });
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

Trial trialOf(const Contender& contender, const PredictionSet& all, const std::stop_token& stop)
{
    throwIfStopped(stop);
    const PredictionSet set = all.withMembers(contender.members);
    const Matrix cases = contender.combiner.id.isEmpty() ? set.members.front().predictions->test
                                                         : combineCases(contender.combiner, set, contender.alpha, stop);
    Trial trial{};
    for (const Metric metric : AllMetrics)
        trial.test[int(metric)] = score(*set.plan, metric, cases);
    if (contender.scoresTrain) {
        const Ballots ballots = set.trainBallots(0);
        const Matrix blended = blend(ballots.members, cawpeWeights(set.trainAccuracies(0), contender.alpha));
        const std::vector<int> labels = ballots.rows.labels();
        for (const Metric metric : AllMetrics)
            trial.train[int(metric)] = pooledScore(metric, {{labels, blended}}, ballots.rows.classCounts());
    }
    return trial;
}

void sit(Sitting& sitting, const Analysis& analysis, const Survey& survey, DatasetCache& cache,
         const std::stop_token& stop)
{
    const DatasetEntry& entry = survey.datasets[sitting.dataset].entry;
    const bool allImported = std::ranges::all_of(analysis.lineup.members, &StudyMember::isImported);
    const auto loaded = entry.path.isEmpty() ? nullptr : cache.get(sitting.dataset, entry);
    ResampleFiles files(1);
    for (const StudyMember& member : analysis.lineup.members)
        files[0].push_back(
            JobFiles(member, entry.name, loaded ? loaded->fingerprint : "", sitting.resample, survey.study.seed)
                .read());
    const PlanPtr plan = allImported ? planOfFiles(entry.name, files)
                                     : planOfResample(loaded->data, sitting.resample, survey.study.seed);
    const PredictionSet set = setOfFiles(plan, files);
    sitting.traits = traitsOf(loaded ? *loaded->data : plan->data(), plan->trainRows(0).size());
    for (const Contender& contender : analysis.contenders) {
        sitting.trials.push_back(trialOf(contender, set, stop));
        sitting.trials.back().seconds = secondsOf(contender, files[0]);
    }
}

/// Datasets that lack the same number of resamples for the same reason share a sentence.
void gather(Analysis& analysis, const Survey& survey, std::vector<Sitting> sittings)
{
    const int resamples = survey.study.resamples;
    std::map<std::pair<QString, int>, QStringList> lacking;
    for (int d = 0; d < survey.datasetCount(); ++d) {
        AnalysedDataset dataset{survey.datasets[d].entry};
        QString reason;
        for (Sitting& sitting : std::span(sittings).subspan(std::size_t(d) * resamples, resamples)) {
            if (sitting.error.isEmpty()) {
                dataset.traits = sitting.traits;
                dataset.trials.push_back(std::move(sitting.trials));
            } else if (reason.isEmpty()) {
                reason = sitting.error;
            }
        }
        if (!reason.isEmpty())
            lacking[{reason, int(dataset.trials.size())}] << dataset.entry.name;
        if (!dataset.trials.empty())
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
            for (const std::vector<Trial>& trials : dataset.trials)
                scores.push_back((part == Part::Test ? trials[index].test : trials[index].train)[int(metric)]);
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
    const auto [fewest, most] =
        std::ranges::minmax_element(datasets, {}, [](const AnalysedDataset& dataset) { return dataset.trials.size(); });
    const QString resamples = counted(std::ssize(most->trials), tr("%1 resample"), tr("%1 resamples"));
    return fill(tr("%1, %2 each"), counted(std::ssize(datasets), tr("%1 dataset"), tr("%1 datasets")),
                fewest->trials.size() == most->trials.size() ? resamples
                                                             : fill(tr("%1 to %2"), fewest->trials.size(), resamples));
}

Analysis analyse(const Survey& survey, JobPool& pool, const Progress& progress)
{
    const std::vector<int> members = membersWithResults(survey);
    if (members.empty())
        throw InputError(tr("The study has no results yet. Run it first."));
    Analysis analysis{survey.study.title.isEmpty() ? tr("Study") : survey.study.title, survey.lineup.keeping(members)};
    analysis.leftOut = droppedClassifiers(survey.lineup, analysis.lineup);
    enlistContenders(analysis, survey.study);

    std::vector<Sitting> sittings;
    for (int d = 0; d < survey.datasetCount(); ++d) {
        for (int r = 0; r < survey.study.resamples; ++r)
            sittings.push_back({.dataset = d, .resample = r, .error = obstacle(survey, members, d, r)});
    }
    DatasetCache cache(survey.datasetCount(), progress.stopToken());
    pool.forEach(int(sittings.size()), [&](int index) {
        progress.report(double(index) / double(sittings.size()));
        try {
            if (sittings[index].error.isEmpty())
                sit(sittings[index], analysis, survey, cache, progress.stopToken());
        } catch (const Error& error) {
            sittings[index].error = error.message();
        }
    });
    gather(analysis, survey, std::move(sittings));
    if (analysis.datasets.empty())
        throw InputError(fill(tr("No resample has usable results from every member. %1"), analysis.leftOut.join(' ')));
    return analysis;
}

} // namespace cawpe
