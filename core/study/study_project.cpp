#include "core/study/study_project.h"

#include <QDir>

namespace cawpe {
namespace {

/// Null unless the files of every resample are there.
PredictionsPtr finishedPredictions(const PlanPtr& plan, const StudyStatus& status, int dataset, int member)
{
    ResampleFiles files;
    try {
        for (int resample = 0; resample < plan->splitCount(); ++resample)
            files.push_back({status.read({dataset, member, resample})});
        return setOfFiles(plan, files).members.front().predictions;
    } catch (const InputError&) {
        return nullptr; // Explore fits it.
    }
}

} // namespace

Project projectOfDataset(const StudyStatus& status, int dataset, const Progress& progress)
{
    const Study& study = status.study;
    const StudyClassifiers& classifiers = status.classifiers;
    const DatasetEntry& entry = status.datasets[dataset].entry;
    Project project{.spec = readSources(entry, progress)};
    const LoadedDataset loaded = datasetOf(project.spec);
    const bool isCurrent = status.datasets[dataset].earlierFingerprint.isEmpty() &&
                           status.datasets[dataset].fingerprint == loaded.fingerprint;
    const Protocol protocol{Protocol::Kind::Resamples, study.resamples};
    project.spec.experiment = {.protocol = protocol,
                               .seed = std::uint64_t(study.seed),
                               .alpha = study.alpha,
                               .combiner = classifiers.combiners.front(),
                               .goal = project.spec.experiment.goal};
    project.results.plan = Plan::make(loaded.data, protocol, study.seed);
    for (int m = 0; m < classifiers.memberCount(); ++m) {
        progress.report(double(m) / classifiers.memberCount());
        const StudyMember& member = classifiers.members[m];
        if (member.isImported())
            continue;
        const bool ticked =
            classifiers.ensembles.empty() || std::ranges::count(classifiers.ensembles.front().members, m) > 0;
        project.spec.experiment.members.push_back({member.recipe, ticked});
        if (auto predictions = isCurrent ? finishedPredictions(project.results.plan, status, dataset, m) : nullptr)
            project.results.predictions[member.recipe.toText()] = std::move(predictions);
    }
    return project;
}

Imported importedOfDataset(const StudyStatus& status, int dataset, const Progress& progress)
{
    const QDir parent = QFileInfo(status.study.imported.front()).dir();
    QStringList classifiers;
    for (const QString& folder : status.study.imported)
        classifiers << parent.relativeFilePath(folder);
    return importPredictions(parent.path(), status.datasets[dataset].entry.name, classifiers, progress.stopToken());
}

} // namespace cawpe
