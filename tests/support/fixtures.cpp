#include "tests/support/fixtures.h"

#include "core/evaluation/member_run.h"
#include "core/learners/registry.h"
#include "core/support/error.h"
#include "core/support/files.h"
#include "core/support/text.h"
#include "core/support/text_table.h"

#include <QFile>
#include <QFileInfo>
#include <QJsonDocument>
#include <QProcess>

namespace cawpe::test {

Dataset blobs(const BlobOptions& options)
{
    Rng rng(Seed{options.seed});
    Dataset data{.name = "blobs", .target = "class"};
    for (int label = 0; label < options.classes; ++label)
        data.classes << "c" + QString::number(label);
    for (int row = 0; row < options.rows; ++row)
        data.labels.push_back(row % options.classes);
    for (int feature = 0; feature < options.features; ++feature) {
        std::vector<double> values;
        for (const int label : data.labels)
            values.push_back(rng.normal() + options.separation * ((label + feature) % options.classes));
        data.features.push_back(Column::numeric("x" + QString::number(feature), std::move(values)));
    }
    return data;
}

Dataset visits(const BlobOptions& subjects, int each)
{
    constexpr double Jitter = 0.05;
    std::vector<int> subjectOf = indices(subjects.rows * each);
    for (int& subject : subjectOf)
        subject %= subjects.rows;
    Dataset data = blobs(subjects).withRows(subjectOf);
    Rng rng(Seed{subjects.seed}.named("visits"));
    for (ColumnPtr& column : data.features) {
        std::vector<double> cells;
        for (int row = 0; row < data.rowCount(); ++row)
            cells.push_back((*column)[row] + Jitter * rng.normal());
        column = column->withValues(cells);
    }
    data.facts.groups = subjectOf;
    return data;
}

Dataset mixedColumns()
{
    constexpr int Towns = 45;
    Dataset data = blobs({.rows = 3 * Towns, .separation = 2});
    QStringList towns;
    std::vector<double> gappy;
    std::vector<double> colours;
    std::vector<double> homes;
    for (int row = 0; row < data.rowCount(); ++row) {
        gappy.push_back(row % 6 == 0 ? Missing : row % 11);
        colours.push_back(row % 7 == 0 ? Missing : row % 4);
        homes.push_back(row % Towns);
        if (row < Towns)
            towns << QString::number(row);
    }
    data.features.push_back(Column::numeric("gappy", gappy));
    data.features.push_back(Column::categorical("colour", {"red", "green", "blue", "grey"}, colours));
    data.features.push_back(Column::categorical("town", towns, homes));
    return data;
}

Dataset fromColumns(const std::vector<std::vector<double>>& columns, std::vector<int> labels)
{
    Dataset data{.labels = std::move(labels)};
    for (const std::vector<double>& cells : columns)
        data.features.push_back(Column::numeric("x", cells));
    for (int label = 0; label <= std::ranges::max(data.labels); ++label)
        data.classes << QString::number(label);
    return data;
}

ModelPtr fit(const QString& recipe, const Rows& train, std::uint64_t seed)
{
    return createLearner(Recipe::parse(recipe))->fit(train, Seed{seed}, {});
}

ModelPtr fit(const QString& recipe, const Dataset& train, std::uint64_t seed)
{
    return fit(recipe, Rows(train), seed);
}

double accuracyOn(const Model& model, const Dataset& test)
{
    return accuracy(test.labels, decisions(model.predict(Rows(test), {})));
}

bool nearAll(std::span<const float> actual, const std::vector<double>& expected, double tolerance)
{
    return std::ranges::equal(actual, expected, [=](double a, double b) { return near(a, b, tolerance); });
}

DatasetPtr shared(Dataset data)
{
    return std::make_shared<const Dataset>(std::move(data));
}

Matrix matrixOf(const std::vector<std::vector<float>>& rows)
{
    Matrix matrix(int(rows.size()), int(rows.front().size()));
    for (int r = 0; r < matrix.rows(); ++r)
        std::ranges::copy(rows[r], matrix.row(r).begin());
    return matrix;
}

PredictionSet evaluate(const DatasetPtr& data, const QString& members, Protocol protocol, std::uint64_t seed)
{
    PredictionSet set{Plan::make(data, protocol, seed), nameMembers(Recipe::parseList(members))};
    for (Member& member : set.members)
        member.predictions = runMember(set.plan, member.recipe);
    return set;
}

QString sourcePath(const QString& relative)
{
    return CAWPE_SOURCE_DIR "/" + relative;
}

void writeFile(const QString& path, const QByteArray& content)
{
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size())
        throw Error(path + ": " + file.errorString());
}

QString Scratch::write(const QString& name, const QByteArray& content) const
{
    writeFile(path(name), content);
    if (const QString kept = qEnvironmentVariable("CAWPE_KEEP_FILES"); !kept.isEmpty())
        writeFile(fill("%1/%2-%3", kept, qHash(content), QFileInfo(name).fileName()), content);
    return path(name);
}

QString Scratch::writeCsv(const QString& name, const Dataset& data) const
{
    TextTable table{{}, std::vector<QStringList>(data.rowCount())};
    for (const ColumnPtr& column : data.features) {
        table.header << column->name();
        for (int row = 0; row < data.rowCount(); ++row)
            table.rows[row] << column->text(row);
    }
    table.header << data.target;
    for (int row = 0; row < data.rowCount(); ++row)
        table.rows[row] << data.classes[data.labels[row]];
    return write(name, table.toCsv().toUtf8());
}

QJsonObject CommandResult::json() const
{
    return QJsonDocument::fromJson(out.toUtf8()).object();
}

QString programPath()
{
    return CAWPE_PROGRAM;
}

CommandResult runCawpe(const QStringList& words, const std::function<void()>& inChild)
{
    QProcess process;
    process.setChildProcessModifier(inChild);
    process.start(programPath(), words);
    process.waitForFinished(-1);
    const bool exited = process.exitStatus() == QProcess::NormalExit && process.error() == QProcess::UnknownError;
    return {exited ? process.exitCode() : -1, QString::fromUtf8(process.readAllStandardOutput()),
            QString::fromUtf8(process.readAllStandardError())};
}

} // namespace cawpe::test
