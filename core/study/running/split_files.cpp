#include "core/study/running/split_files.h"

#include "core/io/generated_folder.h"
#include "core/study/study_datasets.h"
#include "core/support/files.h"
#include "core/support/text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace cawpe {
namespace {

using Files = QMap<QString, QByteArray>;

/// Numbers alone, so that any tool reads it: a category is its place in its list, and the class comes last.
QByteArray dataText(const Dataset& data)
{
    QByteArray text;
    for (int row = 0; row < data.rowCount(); ++row) {
        for (const ColumnPtr& column : data.features)
            text += (column->isMissing(row) ? QByteArray("nan") : exactNumber((*column)[row]).toLatin1()) + ',';
        text += QByteArray::number(data.labels[row]) + '\n';
    }
    return text;
}

QByteArray aboutText(const LoadedDataset& loaded, int resamples)
{
    const Dataset& data = *loaded.data;
    QJsonArray features;
    for (const ColumnPtr& column : data.features) {
        QJsonObject feature{{"name", column->name()}};
        if (column->isCategorical())
            feature["categories"] = QJsonArray::fromStringList(column->categories());
        features << feature;
    }
    return QJsonDocument(QJsonObject{{"features", features},
                                     {"target", data.target},
                                     {"classes", QJsonArray::fromStringList(data.classes)},
                                     {"channels", data.isSeries ? data.channels : 0},
                                     {"resamples", resamples},
                                     {"fingerprint", loaded.fingerprint}})
        .toJson();
}

QJsonArray rowsAt(const std::vector<int>& rows, const std::vector<int>& positions)
{
    QJsonArray chosen;
    for (const int position : positions)
        chosen << rows[position];
    return chosen;
}

QByteArray splitText(const Plan& plan)
{
    const Split& split = plan.splits().front();
    const Folds inner = plan.innerFolds(0);
    QJsonArray folds;
    for (int fold = 0; fold < inner.count(); ++fold) {
        if (const std::vector<int> test = inner.test(fold); !test.empty())
            folds << QJsonObject{{"train", rowsAt(split.train, inner.train(fold))},
                                 {"test", rowsAt(split.train, test)}};
    }
    const auto all = [](const std::vector<int>& rows) { return rowsAt(rows, indices(int(rows.size()))); };
    return QJsonDocument(QJsonObject{{"train", all(split.train)}, {"test", all(split.test)}, {"folds", folds}})
        .toJson(QJsonDocument::Compact);
}

Files datasetFiles(const DatasetEntry& entry, const Study& study)
{
    const LoadedDataset loaded = loadDataset(entry, {});
    Files files{{"data.csv", dataText(*loaded.data)}, {"about.json", aboutText(loaded, study.resamples)}};
    for (int number = 0; number < study.resamples; ++number)
        files[fill("resample%1.json", number)] = splitText(*planOfResample(loaded.data, number, study.seed));
    return files;
}

} // namespace

WrittenSplits writeSplits(const Study& study, const QString& folder)
{
    const std::vector<DatasetEntry> entries =
        findDatasets({.datasets = study.datasets, .except = study.except, .options = study.options});
    for (const DatasetEntry& entry : entries) {
        protectInput(entry.path);
        protectInput(entry.test);
    }
    WrittenSplits written;
    const auto write = [&](const QString& place, const Files& files) {
        if (const QStringList moved = writeGeneratedFolder(place, files); !moved.isEmpty())
            written.warnings << movedFilesText(place, moved);
    };
    for (const DatasetEntry& entry : entries) {
        Files files;
        try {
            files = datasetFiles(entry, study);
        } catch (const InputError& error) {
            written.warnings << fill(tr("%1 is left out: %2"), entry.name, error.message());
            continue;
        }
        write(folder + "/datasets/" + entry.name, files);
        written.datasets << entry.name;
    }
    if (written.datasets.isEmpty())
        throw InputError(written.warnings.join('\n'));
    write(folder, {{"datasets.json", QJsonDocument(QJsonArray::fromStringList(written.datasets)).toJson()},
                   {SklearnScript, readWholeFile(QString(":/scripts/") + SklearnScript)}});
    return written;
}

} // namespace cawpe
