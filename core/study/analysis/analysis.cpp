#include "core/study/analysis/analysis.h"

#include "core/evaluation/combining.h"
#include "core/evaluation/outcome.h"
#include "core/study/analysis/ranked_sets.h"
#include "core/study/study_options.h"
#include "core/support/job_pool.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

/// One resample of one dataset, on its way into the analysis.
struct ResampleResult {
    int dataset;
    int resample;
    /// By classifier. Empty if no member has usable predictions.
    std::vector<std::optional<ResampleScores>> scores;
    DatasetTraits traits;
    /// Why a member has no usable predictions, by member.
    std::map<int, QString> faults;
};

/// The usable files of one resample, by member.
using MemberFiles = std::map<int, FilePair>;

bool canBeScored(const Classifier& classifier, const MemberFiles& files)
{
    return std::ranges::all_of(classifier.members, [&](int member) {
        return files.contains(member) && (classifier.combiner.id.isEmpty() || files.at(member).hasTrain);
    });
}

double secondsOf(const Classifier& classifier, const MemberFiles& files)
{
    if (classifier.combiner.id.isEmpty())
        return files.at(classifier.members.front()).test.header.fitSeconds;
    double seconds = 0;
    for (const int member : classifier.members) {
        const FilePair& pair = files.at(member);
        seconds += std::fmax(pair.test.header.fitSeconds, 0) + std::fmax(pair.train.header.estimateSeconds, 0);
    }
    return seconds;
}

/// A lone member's answers under the goal. Only F1's rule needs a training file, and without one it is the plain rule.
std::vector<int> answersOfMember(const PredictionSet& set)
{
    const Predictions& predictions = *set.members.front().predictions;
    if (predictions.train.front().rows() > 0)
        return set.assessment(0)->decided;
    const Rows train = set.plan->trainRows(0);
    const DecisionRule rule = set.goal.metric == Metric::F1
                                  ? DecisionRule()
                                  : DecisionRule::fit(set.goal, train.labels(), train.classCount(), {});
    return rule.decide(predictions.test.view());
}

ResampleScores scoresOf(const Classifier& classifier, const PredictionSet& all, const std::vector<Metric>& metrics,
                        std::optional<double> threshold, const std::stop_token& stop)
{
    throwIfStopped(stop);
    const PredictionSet set = all.withMembers(classifier.members);
    ResampleScores scores{};
    const auto scoreTestRows = [&](CaseAnswers answers) {
        for (const Metric metric : metrics)
            scores.test[int(metric)] = Scorer(*set.plan, set.goal).score(metric, answers);
    };
    if (classifier.combiner.id.isEmpty()) {
        scoreTestRows({set.members.front().predictions->test, answersOfMember(set)});
        return scores;
    }
    const Outcome outcome =
        Outcome::of(set, {.combiner = classifier.combiner, .alpha = classifier.alpha, .threshold = threshold}, stop);
    scoreTestRows(outcome.answers());
    for (const Metric metric : metrics)
        scores.train[int(metric)] = classifier.scoresTrain ? outcome.trainScore(metric) : NAN;
    return scores;
}

/// Each goal that the study or a dataset names, then the paper's other metrics.
std::vector<Metric> metricsOf(const StudyStatus& status)
{
    const auto goalOf = [](const OptionValues& options) {
        return specOfOptions(options).experiment.goal.metric.value_or(Metric::Accuracy);
    };
    std::vector<Metric> metrics = summaryMetrics({.metric = goalOf(status.study.options)});
    for (const DatasetStatus& dataset : status.datasets) {
        if (const Metric own = goalOf(dataset.entry.options); std::ranges::count(metrics, own) == 0)
            metrics.push_back(own);
    }
    return metrics;
}

MemberFiles readFiles(ResampleResult& result, const StudyStatus& status)
{
    MemberFiles files;
    for (int member = 0; member < status.classifiers.memberCount(); ++member) {
        const Job job{.dataset = result.dataset, .member = member, .resample = result.resample};
        try {
            if (const JobRecord& record = status.record(job); record.state == JobState::Done)
                files.emplace(member, status.read(job));
            else
                result.faults[member] =
                    record.state == JobState::Failed ? record.cause : tr("The jobs have not been run.");
        } catch (const Error& error) {
            result.faults[member] = error.message();
        }
    }
    return files;
}

/// Null if the results stand alone: they have no data, or it is now read differently.
DatasetPtr dataBehind(const DatasetStatus& dataset, int index, DatasetCache& cache)
{
    if (dataset.entry.path.isEmpty() || !dataset.earlierFingerprint.isEmpty())
        return nullptr;
    const auto loaded = cache.get(index, dataset.entry);
    if (loaded->fingerprint != dataset.fingerprint)
        throw InputError(tr("The data has changed since its results were made."));
    return loaded->data;
}

/// Drops the files that do not describe the resample's rows. The set has no predictions for their members.
PredictionSet matchFiles(MemberFiles& files, ResampleResult& result, const StudyStatus& status, const DatasetPtr& data)
{
    std::vector<FilePair> pairs;
    for (const auto& [member, pair] : files)
        pairs.push_back(pair);
    const QString& name = status.datasets[result.dataset].entry.name;
    const bool allImported = std::ranges::all_of(status.classifiers.members, &StudyMember::isImported);
    PredictionSet set{.plan = allImported ? planOfFiles(name, {pairs})
                              : data      ? planOfResample(data, result.resample, status.study.seed)
                                          : planOfFiles(name, {pairs}, status.study.seed),
                      .members = std::vector<Member>(status.classifiers.memberCount())};
    for (auto& [member, pair] : files) {
        try {
            pair = matchedToSplit(std::move(pair), *set.plan, 0, referenceOf(pairs));
            set.members[member].predictions = predictionsOfFiles(*set.plan, {&pair, 1});
        } catch (const InputError& error) {
            result.faults[member] = error.message();
        }
    }
    std::erase_if(files, [&](const auto& entry) { return result.faults.contains(entry.first); });
    result.traits = traitsOf(data ? *data : set.plan->data(), set.plan->trainRows(0).size());
    if (!data && !referenceOf(pairs).hasTrain)
        result.traits.rows = result.traits.trainRows = 0;
    return set;
}

void scoreResample(ResampleResult& result, const Analysis& analysis, const StudyStatus& status, DatasetCache& cache,
                   const std::stop_token& stop)
{
    MemberFiles files = readFiles(result, status);
    if (files.empty())
        return;
    try {
        const DatasetPtr data = dataBehind(status.datasets[result.dataset], result.dataset, cache);
        PredictionSet set = matchFiles(files, result, status, data);
        const GoalChoice goal = specOfOptions(status.datasets[result.dataset].entry.options).experiment.goal;
        checkGoal(goal, set.plan->data());
        set.goal = goalFor(goal, set.plan->data());
        result.scores.resize(files.empty() ? 0 : analysis.classifiers.size());
        for (std::size_t k = 0; k < result.scores.size(); ++k) {
            if (const Classifier& classifier = analysis.classifiers[k]; canBeScored(classifier, files)) {
                result.scores[k] = scoresOf(classifier, set, analysis.metrics, goal.threshold, stop);
                result.scores[k]->seconds = secondsOf(classifier, files);
            }
        }
    } catch (const Error& error) {
        result.scores.clear();
        for (int member = 0; member < status.classifiers.memberCount(); ++member)
            result.faults.emplace(member, error.message());
    }
}

/// The members that lack the same number of a dataset's resamples for the same reason.
using Gaps = std::map<std::pair<QString, int>, QStringList>;

Gaps gapsOf(std::span<const ResampleResult> results, const Analysis& analysis)
{
    Gaps gaps;
    for (int member = 0; member < analysis.declared.memberCount(); ++member) {
        const auto lacks = [member](const ResampleResult& result) { return result.faults.contains(member); };
        if (const auto first = std::ranges::find_if(results, lacks); first != results.end()) {
            const int present = int(std::ssize(results) - std::ranges::count_if(results, lacks));
            gaps[{first->faults.at(member), present}] << analysis.classifiers[member].name;
        }
    }
    return gaps;
}

/// Datasets with the same gap share a sentence.
QStringList gapSentences(std::span<const ResampleResult> results, const Analysis& analysis, const StudyStatus& status)
{
    const int resamples = status.study.resamples;
    std::map<std::tuple<QString, int, QStringList>, QStringList> datasets;
    for (int d = 0; d < status.datasetCount(); ++d) {
        for (const auto& [gap, members] : gapsOf(results.subspan(std::size_t(d) * resamples, resamples), analysis))
            datasets[{gap.first, gap.second, members}] << status.datasets[d].entry.name;
    }
    QStringList sentences;
    for (const auto& [gap, names] : datasets) {
        const auto& [reason, present, members] = gap;
        const bool isEveryMember = members.size() == analysis.declared.memberCount();
        const QString where =
            isEveryMember ? listed(names, 200) : fill(tr("%1 for %2"), listed(names, 200), listed(members, 30));
        if (present > 0)
            sentences << fill(tr("Only %1 of %2 resamples: %3. %4"), present, resamples, where, reason);
        else if (names.size() == status.datasetCount() && !isEveryMember)
            sentences << fill(members.size() == 1 ? tr("%1 is left out. %2") : tr("%1 are left out. %2"),
                              listed(members, 30), reason);
        else
            sentences << fill(tr("Left out: %1. %2"), where, reason);
    }
    return sentences;
}

void keepScores(Analysis& analysis, const StudyStatus& status, std::vector<ResampleResult> results)
{
    for (ResampleResult& result : results) {
        if (result.scores.empty())
            continue;
        const DatasetEntry& entry = status.datasets[result.dataset].entry;
        if (analysis.datasets.empty() || analysis.datasets.back().entry.name != entry.name)
            analysis.datasets.push_back({.entry = entry, .traits = result.traits});
        analysis.datasets.back().resampleScores.push_back(std::move(result.scores));
    }
}

void nameUnscoredEnsembles(Analysis& analysis)
{
    for (const AnalysedEnsemble& ensemble : analysis.ensembles) {
        const Classifier& headline = analysis.classifiers[ensemble.headline];
        if (!analysis.hasScores(ensemble.headline))
            analysis.leftOut << fill(
                tr("%1 is left out: on no resample do all of its members have training and test predictions."),
                headline.name);
    }
}

/// Means of `value` over the resamples that all of `chosen` have. NaN where there is none.
ScoreTable meansOf(const Analysis& analysis, const std::vector<int>& chosen, const Measure& measure,
                   const std::function<double(const ResampleScores&)>& value)
{
    ScoreTable table{.title = analysis.title, .measure = measure};
    for (const int index : chosen)
        table.columns.push_back({.name = analysis.classifiers[index].name, .ink = analysis.classifiers[index].ink});
    for (const AnalysedDataset& dataset : analysis.datasets) {
        table.datasets << dataset.entry.name;
        // Results with no training files are taken to be of the usual halves.
        const DatasetTraits& size = dataset.traits;
        table.testToTrainRatios.push_back(size.trainRows > 0 ? double(size.rows) / size.trainRows - 1 : 1);
        for (ScoreColumn& column : table.columns)
            column.resamples.emplace_back();
        for (const std::vector<std::optional<ResampleScores>>& scores : dataset.resampleScores) {
            if (std::ranges::any_of(chosen, [&](int index) { return !scores[index]; }))
                continue;
            for (int k = 0; k < table.columnCount(); ++k)
                table.columns[k].resamples.back().push_back(value(*scores[chosen[k]]));
        }
        for (ScoreColumn& column : table.columns) {
            // Whether a score is defined depends on the labels alone, so resamples stay paired.
            std::erase_if(column.resamples.back(), [](double score) { return std::isnan(score); });
            column.scores.push_back(mean(column.resamples.back()));
        }
    }
    return table;
}

} // namespace

Measure measureOf(Metric metric)
{
    return {.name = metricName(metric), .higherIsBetter = higherIsBetter(metric), .isShare = isPercentage(metric)};
}

int Analysis::resampleCount(int classifier) const
{
    int count = 0;
    for (const AnalysedDataset& dataset : datasets) {
        for (const std::vector<std::optional<ResampleScores>>& scores : dataset.resampleScores)
            count += scores[classifier].has_value();
    }
    return count;
}

ScoreTable Analysis::table(const std::vector<int>& chosen, Metric metric, Part part) const
{
    Measure measure = measureOf(metric);
    measure.rope = rope;
    const auto value = [=](const ResampleScores& scores) {
        return (part == Part::Test ? scores.test : scores.train)[int(metric)];
    };
    return meansOf(*this, chosen, measure, value).complete();
}

ScoreTable Analysis::secondsTable(const std::vector<int>& chosen) const
{
    return meansOf(*this, chosen, {.name = tr("Seconds"), .higherIsBetter = false}, &ResampleScores::seconds);
}

ScoreTable Analysis::unpairedTable(const std::vector<int>& chosen, Metric metric) const
{
    const auto value = [metric](const ResampleScores& scores) { return scores.test[int(metric)]; };
    ScoreTable table = meansOf(*this, {}, measureOf(metric), value);
    for (const int index : chosen)
        table.columns.push_back(meansOf(*this, {index}, table.measure, value).columns.front());
    return table;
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
    if (status.counts().done == 0)
        throw InputError(tr("The study has no results yet. Run it first."));
    Analysis analysis{.title = status.study.title.isEmpty() ? tr("Study") : status.study.title,
                      .metrics = metricsOf(status),
                      .rope = status.study.rope,
                      .declared = status.classifiers,
                      .notes = status.provenanceNotes() + status.dataWarnings()};
    listClassifiers(analysis, status.study);

    std::vector<ResampleResult> results;
    for (int d = 0; d < status.datasetCount(); ++d) {
        for (int r = 0; r < status.study.resamples; ++r)
            results.push_back({.dataset = d, .resample = r});
    }
    DatasetCache cache(status.datasetCount(), progress.stopToken());
    pool.forEach(int(results.size()), [&](int index) {
        progress.report(double(index) / double(results.size()));
        scoreResample(results[index], analysis, status, cache, progress.stopToken());
    });
    analysis.leftOut = gapSentences(results, analysis, status);
    keepScores(analysis, status, std::move(results));
    if (analysis.datasets.empty())
        throw InputError(fill(tr("None of the results can be used. %1"), analysis.leftOut.join(' ')));
    nameUnscoredEnsembles(analysis);
    return analysis;
}

} // namespace cawpe
