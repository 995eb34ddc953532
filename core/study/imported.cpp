#include "core/study/imported.h"

#include "core/support/error.h"
#include "core/support/text.h"

#include <QDir>
#include <QRegularExpression>

#include <set>

namespace cawpe {
namespace {

QStringList subfolders(const QString& folder)
{
    return QDir(folder).entryList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name | QDir::IgnoreCase);
}

PredictionFile readPart(const QString& folder, Part part, int resample)
{
    const QString name = predictionFileName(part, resample);
    for (const QString& candidate : {name, QString(name).replace("Resample", "Fold")}) {
        if (QFile::exists(folder + '/' + candidate)) {
            PredictionFile file = readPredictionFile(folder + '/' + candidate);
            file.header.resample = resample;
            return file;
        }
    }
    const QString why =
        part == Part::Train ? tr(" A member's weight comes from its held-out training predictions.") : "";
    throw InputError(fill(tr("%1/%2 is missing.%3"), folder, name, why));
}

const PredictionFile& partOf(const FilePair& pair, Part part)
{
    return part == Part::Train ? pair.train : pair.test;
}

/// A file with no probabilities may not show its last classes, so such a file can be narrower than the others.
Matrix widened(const Matrix& probabilities, int classes)
{
    Matrix wide(probabilities.rows(), classes);
    for (int i = 0; i < wide.rows(); ++i)
        std::ranges::copy(probabilities.row(i), wide.row(i).begin());
    return wide;
}

/// Why a file does not describe the given rows, or nothing.
QString disagreement(const PredictionFile& file, const std::vector<int>& labels, int classes,
                     const std::vector<int>& rows)
{
    const bool onlyVotes = std::ranges::all_of(file.probabilities.values(), [](float p) { return p == 0 || p == 1; });
    if (file.labels.size() != labels.size())
        return fill(tr("it has %1 cases, not %2"), file.labels.size(), labels.size());
    if (file.probabilities.cols() > classes || (file.probabilities.cols() < classes && !onlyVotes))
        return fill(tr("it has %1 classes, not %2"), file.probabilities.cols(), classes);
    if (const auto [got, due] = std::ranges::mismatch(file.labels, labels); got != file.labels.end())
        return fill(tr("case %1 has the true class %2, not %3"), got - file.labels.begin() + 1, *got, *due);
    if (const auto [got, due] = std::ranges::mismatch(file.rows, rows); got != file.rows.end() && due != rows.end())
        return fill(tr("case %1 is row %2, not row %3"), got - file.rows.begin() + 1, *got, *due);
    return {};
}

void checkSameRows(const Rows& planned, const std::vector<FilePair>& pairs, Part part)
{
    const std::vector<int> labels = planned.labels();
    const bool hasData = planned.featureCount() > 0;
    std::vector<int> rows = hasData ? planned.indices() : std::vector<int>();
    for (const FilePair& pair : pairs) {
        const PredictionFile& file = partOf(pair, part);
        QString cause = disagreement(file, labels, planned.classCount(), rows);
        // Stratified resamples of sorted data all have the same labels, so only the given split is known by them.
        const bool isGivenSplit = planned.data().givenTrainRows > 0 && file.header.resample == 0;
        if (cause.isEmpty() && hasData && file.rows.empty() && !isGivenSplit)
            cause = tr("its cases do not end with \"row N\", and another tool draws other resamples");
        if (!cause.isEmpty())
            throw InputError(fill(tr("%1 of %2 does not describe the same rows as %3: %4."),
                                  predictionFileName(part, file.header.resample), pair.classifier,
                                  hasData ? tr("the study's split") : tr("the other files"), cause));
        if (rows.empty())
            rows = file.rows;
    }
}

Member memberOfFiles(const Plan& plan, const ResampleFiles& files, int index)
{
    const int classes = plan.data().classCount();
    std::vector<Matrix> train;
    Matrix test(plan.caseCount(), classes);
    double seconds = 0;
    for (int split = 0; split < plan.splitCount(); ++split) {
        const FilePair& pair = files[split][index];
        train.push_back(widened(pair.train.probabilities, classes));
        test.setRows(plan.firstCase(split), widened(pair.test.probabilities, classes));
        seconds += std::fmax(pair.test.header.fitSeconds, 0) + std::fmax(pair.train.header.estimateSeconds, 0);
    }
    const QString& name = files.front()[index].classifier;
    return {name,
            name,
            {},
            index,
            std::make_shared<const Predictions>(Predictions{std::move(train), std::move(test), seconds})};
}

std::vector<int> requireResamples(const QString& folder, const QString& classifier, const QString& dataset)
{
    const QString own = folder + '/' + classifier;
    if (datasetsIn(own).isEmpty()) {
        const QStringList present = classifiersIn(folder);
        throw InputError(fill(tr("There are no predictions under %1. %2"), predictionFolder(own, {}),
                              present.isEmpty() ? tr("Name the folder that holds a folder for each classifier.")
                                                : fill(tr("The folder holds %1."), listed(present, 12))));
    }
    std::vector<int> resamples = resamplesIn(own, dataset);
    if (resamples.empty())
        throw InputError(fill(tr("%1 has no test file for \"%2\". Its datasets are %3."), classifier, dataset,
                              listed(datasetsIn(own), 12)));
    return resamples;
}

std::vector<int> sharedResamples(const QString& folder, const QString& dataset, const QStringList& classifiers,
                                 QStringList& warnings)
{
    QMap<int, int> holders;
    for (const QString& classifier : classifiers) {
        for (const int resample : requireResamples(folder, classifier, dataset))
            ++holders[resample];
    }
    std::vector<int> shared;
    QStringList partial;
    for (auto entry = holders.cbegin(); entry != holders.cend(); ++entry) {
        if (entry.value() == classifiers.size())
            shared.push_back(entry.key());
        else
            partial << QString::number(entry.key());
    }
    if (shared.empty())
        throw InputError(fill(tr("%1 have no resample of %2 in common."), listed(classifiers), dataset));
    if (!partial.isEmpty())
        warnings << fill(tr("Resamples that some member lacks are left out: %1."), listed(partial));
    return shared;
}

} // namespace

QStringList classifiersIn(const QString& folder)
{
    QStringList names = subfolders(folder);
    names.removeIf([&](const QString& name) { return datasetsIn(folder + '/' + name).isEmpty(); });
    return names;
}

QStringList datasetsIn(const QString& classifierFolder)
{
    return subfolders(predictionFolder(classifierFolder, {}));
}

std::vector<int> resamplesIn(const QString& classifierFolder, const QString& dataset)
{
    static const QRegularExpression testFile(R"(^test(?:Resample|Fold)(0|[1-9]\d{0,8})\.csv$)");
    std::set<int> numbers;
    for (const QString& name : QDir(predictionFolder(classifierFolder, dataset)).entryList(QDir::Files)) {
        if (const QRegularExpressionMatch match = testFile.match(name); match.hasMatch())
            numbers.insert(match.captured(1).toInt());
    }
    return {numbers.begin(), numbers.end()};
}

FilePair readFilePair(const QString& classifierFolder, const QString& dataset, int resample)
{
    const QString folder = predictionFolder(classifierFolder, dataset);
    return {QDir(classifierFolder).dirName(), readPart(folder, Part::Train, resample),
            readPart(folder, Part::Test, resample)};
}

PlanPtr planOfFiles(const QString& dataset, const ResampleFiles& files, std::optional<int> seed)
{
    Dataset data{.name = dataset, .target = tr("class"), .givenTrainRows = int(files[0][0].train.labels.size())};
    const auto append = [&data](const PredictionFile& file) {
        std::vector<int> rows(file.labels.size());
        std::iota(rows.begin(), rows.end(), data.rowCount());
        data.labels.insert(data.labels.end(), file.labels.begin(), file.labels.end());
        return rows;
    };
    for (const std::vector<FilePair>& pairs : files) {
        for (const FilePair& pair : pairs) {
            while (data.classCount() < std::max(pair.train.probabilities.cols(), pair.test.probabilities.cols()))
                data.classes << QString::number(data.classCount());
        }
    }
    std::vector<Split> splits;
    for (const std::vector<FilePair>& pairs : files) {
        std::vector<int> train = append(pairs.front().train);
        std::vector<int> test = append(pairs.front().test);
        const int number = pairs.front().test.header.resample;
        const Seed splitSeed = seed ? resample(data, number, *seed).seed : Seed().child(number);
        splits.push_back(splitWithInnerFolds(data, std::move(train), std::move(test), splitSeed));
    }
    return std::make_shared<const Plan>(std::make_shared<const Dataset>(std::move(data)),
                                        Protocol{Protocol::Kind::Resamples, int(files.size())}, std::move(splits));
}

PredictionSet setOfFiles(const PlanPtr& plan, const ResampleFiles& files)
{
    for (int split = 0; split < plan->splitCount(); ++split) {
        checkSameRows(plan->trainRows(split), files[split], Part::Train);
        checkSameRows(plan->testRows(split), files[split], Part::Test);
    }
    PredictionSet set{plan};
    for (int index = 0; index < std::ssize(files.front()); ++index)
        set.members.push_back(memberOfFiles(*plan, files, index));
    return set;
}

Imported importPredictions(const QString& folder, const QString& dataset, const QStringList& classifiers,
                           const std::stop_token& stop)
{
    if (classifiers.isEmpty())
        throw InputError(fill(tr("No member is named, or %1 holds no CLASSIFIER/Predictions/DATASET."), folder));
    for (const QString& classifier : classifiers) {
        if (classifiers.count(classifier) > 1)
            throw InputError(fill(tr("%1 is named twice."), classifier));
    }
    Imported imported;
    ResampleFiles files;
    for (const int resample : sharedResamples(folder, dataset, classifiers, imported.warnings)) {
        files.emplace_back();
        for (const QString& classifier : classifiers) {
            throwIfStopped(stop);
            const FilePair& pair =
                files.back().emplace_back(readFilePair(folder + '/' + classifier, dataset, resample));
            if (pair.train.header.part != Part::Train)
                imported.warnings << fill(tr("A training file of %1 does not say TRAIN on its first line. If it holds "
                                             "test rows, the weights have seen them."),
                                          classifier);
        }
    }
    imported.warnings.removeDuplicates();
    imported.set = setOfFiles(planOfFiles(dataset, files), files);
    return imported;
}

} // namespace cawpe
