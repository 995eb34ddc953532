#include "core/study/imported.h"

#include "core/support/error.h"
#include "core/support/text.h"

#include <QDir>
#include <QRegularExpression>

#include <map>
#include <set>

namespace cawpe {
namespace {

QStringList subfolders(const QString& folder)
{
    return QDir(folder).entryList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name | QDir::IgnoreCase);
}

QString javaFileName(Part part, int resample)
{
    return predictionFileName(part, resample).replace("Resample", "Fold");
}

std::optional<PredictionFile> readPart(const QDir& folder, Part part, int resample)
{
    for (const QString& name : {predictionFileName(part, resample), javaFileName(part, resample)}) {
        if (folder.exists(name)) {
            PredictionFile file = readPredictionFile(folder.filePath(name));
            file.header.resample = resample;
            return file;
        }
    }
    return {};
}

const PredictionFile& partOf(const FilePair& pair, Part part)
{
    return part == Part::Train ? pair.train : pair.test;
}

std::vector<Part> partsOf(const FilePair& pair)
{
    return pair.hasTrain ? std::vector{Part::Train, Part::Test} : std::vector{Part::Test};
}

bool namesRows(const FilePair& pair)
{
    return !pair.test.rows.empty();
}

Rows plannedRows(const Plan& plan, int split, Part part)
{
    return part == Part::Train ? plan.scoredTrainRows(split) : plan.testRows(split);
}

bool hasData(const Plan& plan)
{
    return plan.data().featureCount() > 0;
}

/// True if the test rows follow the training rows in their files' order, as in an archive's own split.
bool isGivenSplit(const FilePair& pair)
{
    const std::vector<int>& test = pair.test.rows;
    return pair.test.header.resample == 0 && namesRows(pair) && std::ranges::is_sorted(test) &&
           test.back() - test.front() + 1 == std::ssize(test) &&
           (!pair.hasTrain || test.front() == std::ssize(pair.train.labels));
}

/// Stratified resamples of sorted data all have the same labels, so labels alone cannot show that rows are the same.
/// Why `pair` may have been drawn apart from `reference`, or nothing.
QString doubtAboutSplit(const FilePair& pair, const FilePair& reference)
{
    if (namesRows(reference) != namesRows(pair)) {
        const auto& [named, unnamed] = namesRows(pair) ? std::tie(pair, reference) : std::tie(reference, pair);
        return isGivenSplit(named)
                   ? QString()
                   : fill(tr("%1 names its rows and %2 does not, and another tool draws other resamples"),
                          named.classifier, unnamed.classifier);
    }
    if (!namesRows(reference) && pair.isFromJava != reference.isFromJava && pair.test.header.resample > 0)
        return fill(tr("%1 and %2 are from tsml-java and tsml-eval, which draw different resamples"),
                    reference.classifier, pair.classifier);
    return {};
}

/// The same for a split of the study's own.
QString doubtAboutSplit(const FilePair& pair, const Dataset& data)
{
    if (namesRows(pair) || (data.givenTrainRows > 0 && pair.test.header.resample == 0))
        return {};
    return tr("its cases do not end with \"row N\", and another tool draws other resamples. `cawpe study splits` "
              "writes the study's");
}

/// The plan's class for each of another tool's, as the true classes reveal it. tsml-eval sorts 10 before 2.
/// Where they reveal no one order, the files' own order stands, and fails its check.
std::vector<int> revealedClassOrder(const FilePair& pair, const Plan& plan, int split)
{
    const int classes = plan.data().classCount();
    std::map<int, int> revealed;
    std::set<int> unused;
    std::ranges::copy(indices(classes), std::inserter(unused, unused.end()));
    for (const Part part : partsOf(pair)) {
        const std::vector<int>& theirs = partOf(pair, part).labels;
        const std::vector<int> ours = plannedRows(plan, split, part).labels();
        for (std::size_t i = 0; i < std::min(theirs.size(), ours.size()); ++i) {
            const auto [entry, isNew] = revealed.emplace(theirs[i], ours[i]);
            if (theirs[i] >= classes || entry->second != ours[i] || (isNew && unused.erase(ours[i]) == 0))
                return indices(classes);
        }
    }
    std::vector<int> order(classes);
    for (int theirs = 0; theirs < classes; ++theirs)
        order[theirs] = revealed.contains(theirs) ? revealed[theirs] : unused.extract(unused.begin()).value();
    return order;
}

/// A file with no probabilities may not show its last classes, so such a file can be narrower than the others.
QString shapeFault(const PredictionFile& file, const Rows& planned)
{
    const bool onlyVotes = std::ranges::all_of(file.probabilities.values(), [](float p) { return p == 0 || p == 1; });
    const int classes = planned.classCount();
    if (std::ssize(file.labels) != planned.size())
        return fill(tr("it has %1 cases, not %2"), file.labels.size(), planned.size());
    if (file.probabilities.cols() > classes || (file.probabilities.cols() < classes && !onlyVotes))
        return fill(tr("it has %1 classes, not %2"), file.probabilities.cols(), classes);
    return {};
}

void reorderClasses(PredictionFile& file, const std::vector<int>& order)
{
    Matrix reordered(file.probabilities.rows(), int(order.size()));
    for (int i = 0; i < reordered.rows(); ++i) {
        for (int theirs = 0; theirs < file.probabilities.cols(); ++theirs)
            reordered(i, order[theirs]) = file.probabilities(i, theirs);
        file.labels[i] = order[file.labels[i]];
    }
    file.probabilities = std::move(reordered);
}

QString caseFault(const PredictionFile& file, const std::vector<int>& labels, const std::vector<int>& rows)
{
    if (const auto [got, due] = std::ranges::mismatch(file.labels, labels); got != file.labels.end())
        return fill(tr("case %1 has the true class %2, not %3"), got - file.labels.begin() + 1, *got, *due);
    if (const auto [got, due] = std::ranges::mismatch(file.rows, rows); got != file.rows.end() && due != rows.end())
        return fill(tr("case %1 is row %2, not row %3"), got - file.rows.begin() + 1, *got, *due);
    return {};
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

FilePair readMember(const QString& folder, const QString& dataset, int resample, QStringList& warnings)
{
    FilePair pair = readFilePair(folder, dataset, resample);
    if (!pair.hasTrain)
        throw InputError(fill(tr("%1/%2 is missing. A member's weight comes from its held-out training predictions."),
                              predictionFolder(folder, dataset), predictionFileName(Part::Train, resample)));
    if (pair.train.header.part != Part::Train)
        warnings << fill(tr("A training file of %1 does not say TRAIN on its first line. If it holds test rows, the "
                            "weights have seen them."),
                         pair.classifier);
    return pair;
}

void dropDoubtfulResamples(ResampleFiles& files, QStringList& warnings)
{
    QString cause;
    QStringList dropped;
    std::erase_if(files, [&](const std::vector<FilePair>& pairs) {
        for (const FilePair& pair : pairs) {
            if (const QString doubt = doubtAboutSplit(pair, referenceOf(pairs)); !doubt.isEmpty()) {
                cause = doubt;
                dropped << asText(pair.test.header.resample);
                return true;
            }
        }
        return false;
    });
    if (files.empty())
        throw InputError(fill(tr("The members cannot be combined, as they may have been tested on different rows: %1. "
                                 "`cawpe study splits` writes splits that any tool can share."),
                              cause));
    if (!dropped.isEmpty())
        warnings << fill(tr("Resamples that may have different rows are left out: %1. %2."), listed(dropped), cause);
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
    const QDir folder(predictionFolder(classifierFolder, dataset));
    std::optional<PredictionFile> train = readPart(folder, Part::Train, resample);
    std::optional<PredictionFile> test = readPart(folder, Part::Test, resample);
    if (!test)
        throw InputError(fill(tr("%1 is missing."), folder.filePath(predictionFileName(Part::Test, resample))));
    const bool hasTrain = train.has_value();
    return {.classifier = QDir(classifierFolder).dirName(),
            .train = std::move(train).value_or(PredictionFile()),
            .test = std::move(*test),
            .hasTrain = hasTrain,
            .isFromJava = !folder.exists(predictionFileName(Part::Test, resample))};
}

const FilePair& referenceOf(const std::vector<FilePair>& pairs)
{
    return *std::ranges::max_element(pairs, {},
                                     [](const FilePair& pair) { return std::pair(pair.hasTrain, namesRows(pair)); });
}

PlanPtr planOfFiles(const QString& dataset, const ResampleFiles& files, std::optional<int> seed)
{
    // With no training file, the test labels give the classes' shares.
    const auto trainingPart = [](const FilePair& pair) -> const PredictionFile& {
        return pair.hasTrain ? pair.train : pair.test;
    };
    Dataset data{.name = dataset,
                 .target = tr("class"),
                 .givenTrainRows = int(trainingPart(referenceOf(files[0])).labels.size())};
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
        std::vector<int> train = append(trainingPart(referenceOf(pairs)));
        std::vector<int> test = append(referenceOf(pairs).test);
        const int number = pairs.front().test.header.resample;
        const Seed splitSeed = seed ? resample(data, number, *seed).seed : Seed().child(number);
        splits.push_back(splitWithInnerFolds(data, std::move(train), std::move(test), splitSeed));
    }
    return std::make_shared<const Plan>(std::make_shared<const Dataset>(std::move(data)),
                                        Protocol{Protocol::Kind::Resamples, int(files.size())}, std::move(splits));
}

FilePair matchedToSplit(FilePair pair, const Plan& plan, int split, const FilePair& reference)
{
    const auto check = [&](Part part, const QString& cause) {
        if (!cause.isEmpty())
            throw InputError(fill(tr("%1 of %2 does not describe the same rows as %3: %4."),
                                  predictionFileName(part, pair.test.header.resample), pair.classifier,
                                  hasData(plan) ? tr("the study's split") : tr("the other files"), cause));
    };
    // Only where the rows are known can other labels be put down to another order of classes.
    const std::vector<int> order = hasData(plan) || namesRows(reference) ? revealedClassOrder(pair, plan, split)
                                                                         : indices(plan.data().classCount());
    for (const Part part : partsOf(pair)) {
        PredictionFile& file = part == Part::Train ? pair.train : pair.test;
        const Rows planned = plannedRows(plan, split, part);
        check(part, shapeFault(file, planned));
        reorderClasses(file, order);
        check(part,
              caseFault(file, planned.labels(), hasData(plan) ? planned.indices() : partOf(reference, part).rows));
    }
    check(Part::Test, hasData(plan) ? doubtAboutSplit(pair, plan.data()) : doubtAboutSplit(pair, reference));
    return pair;
}

PredictionsPtr predictionsOfFiles(const Plan& plan, std::span<const FilePair> pairs)
{
    std::vector<Matrix> train;
    Matrix test(plan.caseCount(), plan.data().classCount());
    double seconds = 0;
    for (int split = 0; split < plan.splitCount(); ++split) {
        const FilePair& pair = pairs[split];
        train.push_back(pair.train.probabilities);
        test.setRows(plan.firstCase(split), pair.test.probabilities);
        seconds += std::fmax(pair.test.header.fitSeconds, 0) + std::fmax(pair.train.header.estimateSeconds, 0);
    }
    return std::make_shared<const Predictions>(
        Predictions{.train = std::move(train), .test = std::move(test), .seconds = seconds});
}

PredictionSet setOfFiles(const PlanPtr& plan, const ResampleFiles& files)
{
    PredictionSet set{plan};
    for (int index = 0; index < std::ssize(files.front()); ++index) {
        std::vector<FilePair> own;
        own.reserve(files.size());
        for (int split = 0; split < plan->splitCount(); ++split)
            own.push_back(matchedToSplit(files[split][index], *plan, split, referenceOf(files[split])));
        const QString& name = own.front().classifier;
        set.members.push_back(
            {.id = name, .name = name, .colour = index, .predictions = predictionsOfFiles(*plan, own)});
    }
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
            files.back().push_back(readMember(folder + '/' + classifier, dataset, resample, imported.warnings));
        }
    }
    dropDoubtfulResamples(files, imported.warnings);
    imported.warnings.removeDuplicates();
    imported.set = setOfFiles(planOfFiles(dataset, files), files);
    return imported;
}

} // namespace cawpe
