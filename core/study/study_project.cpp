#include "core/study/study_project.h"

#include <QDir>

namespace cawpe {
namespace {

/// Null unless the files of every resample are current.
PredictionsPtr finishedPredictions(const PlanPtr& plan, const StudyMember& member, const QString& dataset,
                                   const QByteArray& fingerprint, int seed)
{
    ResampleFiles files;
    try {
        for (int resample = 0; resample < plan->splitCount(); ++resample)
            files.push_back({JobFiles(member, dataset, fingerprint, resample, seed).read()});
        return setOfFiles(plan, files).members.front().predictions;
    } catch (const InputError&) {
        return nullptr; // Explore fits it.
    }
}

} // namespace

Project projectOfDataset(const StudyStatus& studyStatus, int dataset, const Progress& progress)
{
    const Study& study = studyStatus.study;
    const StudyClassifiers& classifiers = studyStatus.classifiers;
    const DatasetEntry& entry = studyStatus.datasets[dataset].entry;
    Project project = readSources(entry, progress);
    const LoadedDataset loaded = datasetOf(project);
    const Protocol protocol{Protocol::Kind::Resamples, study.resamples};
    project.experiment = {.protocol = protocol,
                          .seed = std::uint64_t(study.seed),
                          .alpha = study.alpha,
                          .combiner = classifiers.combiners.front()};
    project.plan = Plan::make(loaded.data, protocol, study.seed);
    for (int m = 0; m < classifiers.memberCount(); ++m) {
        progress.report(double(m) / classifiers.memberCount());
        const StudyMember& member = classifiers.members[m];
        if (member.isImported())
            continue;
        const bool ticked =
            classifiers.ensembles.empty() || std::ranges::count(classifiers.ensembles.front().members, m) > 0;
        project.experiment.members.push_back({member.recipe, ticked});
        if (auto predictions = finishedPredictions(project.plan, member, entry.name, loaded.fingerprint, study.seed))
            project.predictions[member.recipe.toText()] = std::move(predictions);
    }
    return project;
}

Imported importedOfDataset(const StudyStatus& studyStatus, int dataset, const Progress& progress)
{
    const QDir parent = QFileInfo(studyStatus.study.imported.front()).dir();
    QStringList classifiers;
    for (const QString& folder : studyStatus.study.imported)
        classifiers << parent.relativeFilePath(folder);
    return importPredictions(parent.path(), studyStatus.datasets[dataset].entry.name, classifiers,
                             progress.stopToken());
}

} // namespace cawpe
