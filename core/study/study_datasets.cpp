#include "core/study/study_datasets.h"

#include "core/study/imported.h"
#include "core/study/study_options.h"
#include "core/support/files.h"
#include "core/support/text.h"

#include <QCryptographicHash>
#include <QDir>
#include <QRegularExpression>

namespace cawpe {
namespace {

QString defaultName(const DatasetEntry& entry)
{
    static const QRegularExpression extension(R"((?<=.)(\.[^.]+)?(\.gz)?$)");
    static const QRegularExpression trainSuffix("(?<=.)_TRAIN$", QRegularExpression::CaseInsensitiveOption);
    const QString name = QFileInfo(entry.path).fileName().remove(extension);
    return entry.test.isEmpty() ? name : QString(name).remove(trainSuffix);
}

/// The folder's data files, less the test files of others, and NAME/NAME_TRAIN.* for each folder in it.
QStringList filesIn(const QDir& folder)
{
    constexpr QDir::SortFlags ByName = QDir::Name | QDir::IgnoreCase;
    QStringList files;
    for (const QFileInfo& file : folder.entryInfoList(dataFilePatterns().split(' '), QDir::Files, ByName))
        files << file.filePath();
    for (const QString& file : QStringList(files))
        files.removeOne(matchingTestFile(file));
    for (const QString& name : folder.entryList(QDir::Dirs | QDir::NoDotAndDotDot, ByName)) {
        // Archives ship each split in several formats. One is enough.
        for (const char* extension : {".tsv", ".ts", ".arff", ".csv", ".txt"}) {
            if (const QString file = folder.filePath(name + '/' + name + "_TRAIN" + extension); QFile::exists(file)) {
                files << file;
                break;
            }
        }
    }
    return files;
}

QStringList filesOf(const DatasetEntry& entry)
{
    const QFileInfo info(entry.path);
    if (!info.exists())
        throw MissingDatasets(fill(tr("The study's datasets should be at %1, which does not exist."), entry.path));
    if (!info.isDir())
        return {entry.path};
    if (!entry.name.isEmpty() || !entry.test.isEmpty())
        throw InputError(fill(tr("%1 is a folder, so it takes no \"name\" or \"test\"."), entry.path));
    QStringList files = filesIn(entry.path);
    if (files.isEmpty())
        throw MissingDatasets(fill(tr("The folder %1 holds no data files."), entry.path));
    return files;
}

/// iris.csv and iris.arff keep their extensions.
void nameDatasets(std::vector<DatasetEntry>& datasets)
{
    QHash<QString, int> uses;
    for (const DatasetEntry& dataset : datasets)
        uses[defaultName(dataset)] += dataset.name.isEmpty();
    for (DatasetEntry& dataset : datasets) {
        const QString name = defaultName(dataset);
        if (dataset.name.isEmpty())
            dataset.name = uses[name] > 1 ? QFileInfo(dataset.path).fileName() : name;
    }
}

void checkNames(const std::vector<DatasetEntry>& datasets)
{
    QHash<QString, QString> paths;
    for (const DatasetEntry& dataset : datasets) {
        if (dataset.name.contains('/') || dataset.name == "." || dataset.name == "..")
            throw InputError(fill(tr("\"%1\" cannot name a dataset, because it cannot name a folder."), dataset.name));
        if (paths.contains(dataset.name))
            throw InputError(fill(tr("%1 and %2 are both called \"%3\". Remove one, or give it a \"name\"."),
                                  paths[dataset.name], dataset.path, dataset.name));
        paths[dataset.name] = dataset.path;
    }
}

std::vector<DatasetEntry> importedDatasets(const Study& study)
{
    QStringList names;
    for (const QString& folder : study.imported) {
        const QStringList own = datasetsIn(folder);
        if (own.isEmpty())
            throw InputError(fill(tr("There are no predictions under %1."), predictionFolder(folder, {})));
        names << own;
    }
    names.removeDuplicates();
    std::vector<DatasetEntry> datasets;
    for (const QString& name : std::as_const(names))
        datasets.push_back({.name = name});
    return datasets;
}

} // namespace

std::vector<DatasetEntry> findDatasets(const Study& study)
{
    std::vector<DatasetEntry> datasets = importedDatasets(study);
    if (!study.datasets.empty())
        datasets.clear();
    for (const DatasetEntry& entry : study.datasets) {
        for (const QString& file : filesOf(entry)) {
            DatasetEntry& dataset = datasets.emplace_back(entry);
            dataset.path = file;
            if (dataset.test.isEmpty())
                dataset.test = matchingTestFile(file);
        }
    }
    for (DatasetEntry& dataset : datasets)
        dataset.options = overridden(study.options, dataset.options);
    nameDatasets(datasets);
    std::erase_if(datasets, [&](const DatasetEntry& dataset) { return study.except.contains(dataset.name); });
    if (datasets.empty())
        throw MissingDatasets(tr("The study has no datasets. Add a file or a folder."));
    checkNames(datasets);
    return datasets;
}

QString sourceHash(const DatasetEntry& entry)
{
    QCryptographicHash hash(QCryptographicHash::Blake2b_160);
    hash.addData(dataOptionsText(entry.options));
    for (const QString& path : {entry.path, entry.test}) {
        protectInput(path); // A report may be written without the data being read again.
        if (QFile file(path); !path.isEmpty() && file.open(QIODevice::ReadOnly))
            hash.addData(&file);
    }
    return hash.result().toHex();
}

RunSpec readSources(const DatasetEntry& entry, const Progress& progress)
{
    RunSpec spec = specOfOptions(entry.options);
    const ReadOptions options = spec.source.options;
    const auto source = [&](const QString& path, const Table* trained) {
        return path.isEmpty() ? Source()
                              : Source{path, options, readTable(path, following(trained, options), progress)};
    };
    spec.source = source(entry.path, nullptr);
    spec.test = source(entry.test, spec.source.table.get());
    return spec;
}

LoadedDataset datasetOf(const RunSpec& spec)
{
    const Prepared prepared = prepare(*spec.source.table, spec.roles, spec.test.table.get());
    if (!prepared.dataset)
        throw InputError(prepared.refusal);
    QStringList warnings{prepared.targetDoubt, prepared.splitText};
    for (const Notice& notice : prepared.notices) {
        if (notice.level == Notice::Level::Warning)
            warnings << notice.text;
    }
    warnings.removeAll(QString());
    warnings.removeDuplicates();
    return {.data = prepared.dataset, .fingerprint = fingerprint(*prepared.dataset), .warnings = warnings};
}

LoadedDataset loadDataset(const DatasetEntry& entry, const std::stop_token& stop)
{
    Progress reading;
    const std::stop_callback forward(stop, [&reading] { reading.requestStop(); });
    return datasetOf(readSources(entry, reading));
}

PlanPtr planOfResample(const DatasetPtr& data, int number, int seed)
{
    return std::make_shared<const Plan>(data, Protocol{Protocol::Kind::Resamples, 1},
                                        std::vector{resample(*data, number, seed)});
}

DatasetTraits traitsOf(const Dataset& data, int trainRows)
{
    DatasetTraits traits{data.rowCount(), trainRows, data.featureCount(), data.classCount()};
    for (const int count : Rows(data).classCounts())
        traits.imbalance += std::abs(double(count) / traits.rows - 1.0 / traits.classes) / traits.classes;
    return traits;
}

std::shared_ptr<const LoadedDataset> DatasetCache::get(int index, const DatasetEntry& entry)
{
    Slot& slot = m_slots[index];
    const std::scoped_lock lock(slot.mutex);
    std::shared_ptr<const LoadedDataset> loaded = slot.loaded.lock();
    if (!loaded) {
        slot.loaded = loaded = std::make_shared<const LoadedDataset>(loadDataset(entry, m_stop));
        const std::scoped_lock latestLock(m_latestMutex);
        m_latest = loaded;
    }
    return loaded;
}

bool isMissing(const DatasetEntry& entry)
{
    const QFileInfo info(entry.path);
    return !info.exists() || (info.isDir() && filesIn(entry.path).isEmpty());
}

} // namespace cawpe
