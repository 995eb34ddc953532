#include "core/study/study.h"

#include "core/study/study_options.h"
#include "core/support/error.h"
#include "core/support/files.h"
#include "core/support/text.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <climits>

namespace cawpe {
namespace {

constexpr int FormatVersion = 1;
constexpr qint64 MostBytes = 4 << 20;
constexpr auto BundledFolder = ":/studies/";

/// Hands out an object's values by type, and objects to any that nobody asked for.
class Fields {
public:
    explicit Fields(QJsonObject object) : m_unread(std::move(object)) {}

    QString text(const QString& key)
    {
        const QJsonValue value = take(key);
        if (!value.isUndefined() && !value.isString())
            throw InputError(fill(tr("\"%1\" should be text in quotes."), key));
        return value.toString();
    }

    /// A lone value counts as a list of one.
    QJsonArray list(const QString& key)
    {
        const QJsonValue value = take(key);
        return value.isArray() || value.isUndefined() ? value.toArray() : QJsonArray{value};
    }

    QStringList texts(const QString& key)
    {
        QStringList texts;
        for (const QJsonValueRef value : list(key)) {
            if (value.toString().isEmpty())
                throw InputError(fill(tr("\"%1\" should be a list of texts in quotes."), key));
            texts << value.toString();
        }
        return texts;
    }

    int integer(const QString& key, int fallback, int min, int max)
    {
        const QJsonValue value = take(key);
        const qint64 number = value.isUndefined() ? fallback : value.toInteger(-1);
        if (number < min || number > max)
            throw InputError(fill(tr("\"%1\" should be a whole number from %2 to %3."), key, min, max));
        return int(number);
    }

    double alpha()
    {
        const QJsonValue value = take("alpha");
        const double alpha = value.isUndefined() ? DefaultAlpha : value == "inf" ? INFINITY : value.toDouble(-1);
        if (alpha < 0)
            throw InputError(tr("\"alpha\" should be a number from 0 up, or \"inf\"."));
        return alpha;
    }

    double share(const QString& key, double fallback)
    {
        const QJsonValue value = take(key);
        const double number = value.isUndefined() ? fallback : value.toDouble(-1);
        if (number < 0 || number > 1)
            throw InputError(fill(tr("\"%1\" should be a number from 0 to 1."), key));
        return number;
    }

    OptionValues options()
    {
        OptionValues values;
        for (const RunOption& option : studyOptions()) {
            const QString key = studyKey(option.name);
            const bool isGiven = m_unread.contains(key);
            const QStringList given = option.valueName.isEmpty() ? valueIf(isOn(key)) : words(key);
            if (isGiven)
                values[option.name] = given;
        }
        specOfOptions(values);
        return values;
    }

    void finish() const
    {
        if (!m_unread.isEmpty())
            throw InputError(
                fill(tr("There is no setting \"%1\". There are %2."), m_unread.begin().key(), listed(m_known, 80)));
    }

private:
    bool isOn(const QString& key)
    {
        const QJsonValue value = take(key);
        if (!value.isUndefined() && !value.isBool())
            throw InputError(fill(tr("\"%1\" should be true or false."), key));
        return value.toBool();
    }

    /// Texts or numbers. Blank text is no value.
    QStringList words(const QString& key)
    {
        QStringList words;
        for (const QJsonValueRef value : list(key)) {
            if (!value.isString() && !value.isDouble())
                throw InputError(fill(tr("\"%1\" should be text in quotes, a number, or a list of those."), key));
            words << (value.isString() ? value.toString() : QString::number(value.toDouble(), 'g', 15));
        }
        words.removeAll(QString());
        return words;
    }

    QJsonValue take(const QString& key)
    {
        m_known << key;
        return m_unread.take(key);
    }

    QJsonObject m_unread;
    QStringList m_known;
};

QString absolutePath(const QDir& base, const QString& path)
{
    return path.isEmpty() ? path : QDir::cleanPath(base.absoluteFilePath(path));
}

/// Relative if it is near the study file, so that the two can move together.
QString portablePath(const QDir& base, const QString& path)
{
    if (path.isEmpty() || path.startsWith(':'))
        return path;
    const QString relative = base.relativeFilePath(path);
    return relative.startsWith("../../") ? path : relative;
}

DatasetEntry datasetFrom(const QJsonValue& value, const QDir& base)
{
    Fields fields(value.isObject() ? value.toObject() : QJsonObject{{"path", value}});
    DatasetEntry entry{.path = absolutePath(base, fields.text("path")),
                       .test = absolutePath(base, fields.text("test")),
                       .name = fields.text("name"),
                       .options = fields.options()};
    fields.finish();
    if (entry.path.isEmpty())
        throw InputError(tr("Each of \"datasets\" needs a \"path\"."));
    return entry;
}

EnsembleEntry ensembleFrom(const QJsonValue& value)
{
    if (!value.toString().isEmpty())
        return {value.toString().toUpper(), {value.toString()}};
    Fields fields(value.toObject());
    EnsembleEntry entry{fields.text("name"), fields.texts("members")};
    fields.finish();
    if (entry.name.isEmpty())
        throw InputError(tr("Each of \"ensembles\" is a preset's id, or has a \"name\" and \"members\"."));
    return entry;
}

Study studyFrom(const QJsonObject& object, const QDir& base)
{
    Fields fields(object);
    if (fields.integer("version", FormatVersion, 1, INT_MAX) > FormatVersion)
        throw InputError(tr("It was written by a newer version of CAWPE Workbench."));
    Study study{.title = fields.text("title"), .except = fields.texts("except"), .members = fields.texts("members")};
    for (const QJsonValueRef value : fields.list("datasets"))
        study.datasets.push_back(datasetFrom(value, base));
    for (const QString& folder : fields.texts("imported"))
        study.imported << absolutePath(base, folder);
    for (const QJsonValueRef value : fields.list("ensembles"))
        study.ensembles.push_back(ensembleFrom(value));
    if (const QStringList combiners = fields.texts("combiners"); !combiners.isEmpty())
        study.combiners = combiners;
    study.alpha = fields.alpha();
    study.rope = fields.share("rope", study.rope);
    study.resamples = fields.integer("resamples", study.resamples, 1, MostResamples);
    study.seed = fields.integer("seed", study.seed, 0, INT_MAX);
    study.subsets = fields.integer("subsets", study.subsets, 0, MostSubsets);
    study.subsetSize = fields.integer("subset_size", study.subsetSize, 2, MostInASubset);
    study.results = absolutePath(base, fields.text("results"));
    study.options = fields.options();
    if (!study.options.value("cost").isEmpty() && !study.options.contains("goal"))
        study.options["goal"] << metricId(Metric::Cost);
    fields.finish();
    return study;
}

QJsonObject parseObject(const QString& path)
{
    if (const QFileInfo info(path); info.isDir() || info.size() > MostBytes)
        throw InputError(fill(tr("%1 is not a study file."), path));
    protectInput(path, FileKind::Study);
    QByteArray bytes = readWholeFile(path);
    bytes = QTextStream(bytes).readAll().toUtf8();
    QJsonParseError error;
    const QJsonDocument document = QJsonDocument::fromJson(bytes, &error);
    if (error.error != QJsonParseError::NoError)
        throw InputError(fill(tr("%1, line %2: %3. A study file is JSON."), path,
                              bytes.left(error.offset).count('\n') + 1, error.errorString()));
    if (!document.isObject())
        throw InputError(fill(tr("%1 should hold one JSON object."), path));
    return document.object();
}

Study readStudy(const QString& path, const QDir& base)
{
    const QJsonObject object = parseObject(path);
    try {
        Study study = studyFrom(object, base);
        const QString name = QFileInfo(path).completeBaseName();
        if (study.title.isEmpty())
            study.title = name;
        if (study.results.isEmpty())
            study.results = absolutePath(base, name + "-results");
        return study;
    } catch (const InputError& error) {
        throw InputError(fill("%1: %2", path, error.message()));
    }
}

QJsonObject withoutBlanks(QJsonObject object)
{
    for (const QString& key : object.keys()) {
        if (const QJsonValue value = object.value(key); value == QJsonValue("") || value == QJsonValue(QJsonArray()))
            object.remove(key);
    }
    return object;
}

QJsonObject withOptionKeys(QJsonObject object, const OptionValues& options)
{
    for (const RunOption& option : studyOptions()) {
        if (!options.contains(option.name))
            continue;
        const QStringList values = options[option.name];
        object[studyKey(option.name)] = option.valueName.isEmpty() ? QJsonValue(!values.isEmpty())
                                        : values.size() == 1       ? QJsonValue(values.first())
                                                                   : QJsonValue(QJsonArray::fromStringList(values));
    }
    return object;
}

QJsonValue toJson(const DatasetEntry& entry, const QDir& base)
{
    const QJsonObject object = withOptionKeys(
        withoutBlanks(
            {{"path", portablePath(base, entry.path)}, {"test", portablePath(base, entry.test)}, {"name", entry.name}}),
        entry.options);
    return object.keys() == QStringList{"path"} ? object["path"] : QJsonValue(object);
}

} // namespace

Study loadStudy(const QString& path)
{
    return readStudy(path, QFileInfo(path).absoluteDir());
}

void saveStudy(const Study& study, const QString& path)
{
    const QDir base = QFileInfo(path).absoluteDir();
    QJsonArray datasets;
    for (const DatasetEntry& entry : study.datasets)
        datasets << toJson(entry, base);
    QJsonArray imported;
    for (const QString& folder : study.imported)
        imported << portablePath(base, folder);
    QJsonArray ensembles;
    for (const EnsembleEntry& entry : study.ensembles)
        ensembles << QJsonObject{{"name", entry.name}, {"members", QJsonArray::fromStringList(entry.members)}};
    const QJsonObject object{{"version", FormatVersion},
                             {"title", study.title},
                             {"datasets", datasets},
                             {"except", QJsonArray::fromStringList(study.except)},
                             {"members", QJsonArray::fromStringList(study.members)},
                             {"imported", imported},
                             {"ensembles", ensembles},
                             {"combiners", QJsonArray::fromStringList(study.combiners)},
                             {"alpha", std::isinf(study.alpha) ? QJsonValue("inf") : QJsonValue(study.alpha)},
                             {"rope", study.rope},
                             {"resamples", study.resamples},
                             {"seed", study.seed},
                             {"subsets", study.subsets},
                             {"subset_size", study.subsetSize},
                             {"results", portablePath(base, study.results)}};
    saveAtomically(path, QJsonDocument(withOptionKeys(withoutBlanks(object), study.options)).toJson(), FileKind::Study);
}

QStringList bundledStudyNames()
{
    return QDir(BundledFolder).entryList(QDir::Files, QDir::Name).replaceInStrings(StudySuffix, "");
}

Study bundledStudy(const QString& name, const QString& folder)
{
    return readStudy(BundledFolder + name + StudySuffix, QDir(folder));
}

} // namespace cawpe
