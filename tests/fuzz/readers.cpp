#include "tests/fuzz/readers.h"

#include "core/data/summary.h"
#include "core/evaluation/evaluate.h"
#include "core/evaluation/run_spec.h"
#include "core/explore/figures/chart_list.h"
#include "core/explore/summary.h"
#include "core/io/prediction_file.h"
#include "core/io/zip.h"
#include "core/learn/course.h"
#include "core/learn/sandbox.h"
#include "core/learners/storage/stored_model.h"
#include "core/project/project_check.h"
#include "core/project/project_file.h"
#include "core/study/analysis/score_reading.h"
#include "core/study/study_classifiers.h"
#include "core/support/files.h"
#include "core/support/job_pool.h"
#include "tests/support/fixtures.h"

#include <QBuffer>

namespace cawpe::test {
namespace {

const Scratch& scratch()
{
    static const Scratch folder;
    return folder;
}

void require(bool holds, const char* promise)
{
    if (!holds)
        throw std::logic_error(promise);
}

/// For steps that must take whatever a reader has accepted.
void withoutRefusal(const std::function<void()>& step)
try {
    step();
} catch (const InputError& error) {
    throw std::logic_error(error.what());
}

QByteArray zipped(const QByteArray& bytes)
{
    const QByteArray marker = "\n--part ";
    if (!bytes.startsWith(marker))
        return bytes;
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    ZipWriter zip(buffer);
    for (qsizetype at = 0, end = 0; at >= 0; at = end) {
        end = bytes.indexOf(marker, at + marker.size());
        const QByteArray part = (end < 0 ? bytes : bytes.first(end)).sliced(at + marker.size());
        const QByteArray name = part.left(part.indexOf('\n'));
        const QByteArray content = part.mid(name.size() + 1);
        if (name.isEmpty() || name.size() > 100 || name.endsWith('/'))
            continue;
        zip.start(name.toPercentEncoding("/[]"), content.size());
        zip.write(content);
    }
    zip.finish();
    return buffer.data();
}

/// The file's length picks the user's overrides, so that a seed stays an ordinary file.
ReadOptions optionsFor(qsizetype size)
{
    const std::array<ReadOptions, 16> choices{{{.separator = ' '},
                                               {.separator = ';', .decimal = ','},
                                               {.encoding = "ISO-8859-1"},
                                               {.header = false},
                                               {.header = true, .firstLine = 3},
                                               {.dayFirst = true},
                                               {.transposed = true},
                                               {.skipsRaggedLines = true, .ignoresWeights = true},
                                               {.keepsSpellings = true}}};
    return choices[std::size_t(size) % choices.size()];
}

void use(const TablePtr& table, const Roles& roles)
{
    const Prepared prepared = prepare(*table, roles);
    require(prepared.dataset || !prepared.refusal.isEmpty(), "A refusal has a cause");
    for (const PreparedColumn& column : prepared.columns)
        require(!valuesText(*column.cells).isEmpty(), "Every column can be described");
}

void feedTable(const QString& name, const QByteArray& bytes)
{
    const TablePtr table = readTable(scratch().write(name, bytes), optionsFor(bytes.size()));
    withoutRefusal([&] {
        QStringList names;
        for (const ColumnPtr& column : table->columns)
            names << column->name();
        require(names.removeDuplicates() == 0, "Columns have distinct names");
        checkProject({.spec = {.source = {.table = table}}});
        use(table, {.dropDuplicates = bytes.size() % 3 == 0, .series = bytes.size() % 5 == 0});
    });
    scoreTableOf(*table);
}

void feedProject(const QByteArray& bytes)
{
    const Project project = openProject(scratch().write("p.cawpe", zipped(bytes)));
    use(project.spec.source.table, project.spec.roles);
    const auto isFitted = [&](const Member& member) {
        return project.results.predictions.contains(member.recipe.toText());
    };
    if (!project.results.plan || !std::ranges::all_of(project.spec.experiment.namedMembers(), isFitted))
        return;
    static JobPool pool(1);
    const PredictionSet set = evaluate(project.spec, project.results, pool).set;
    ImmediateQueries queries(pool);
    const View view{.queries = &queries,
                    .data = set.plan->sharedData(),
                    .set = set,
                    .combinerChoice = {.alpha = project.spec.experiment.alpha}};
    require(!headlines(view).empty(), "A project that opens has a result");
    for (const char* id : {"weights", "confusion", "probabilities"})
        require(!buildChart(chartSpec(id), view).panels.empty(), "A project that opens can be drawn");
}

void feedPredictions(const QByteArray& bytes)
{
    const QString path = scratch().write("testResample0.csv", bytes);
    glanceAtPredictionFile(path);
    const PredictionFile file = readPredictionFile(path);
    require(std::ssize(file.labels) == file.probabilities.rows(), "Each case has a label");
    for (int row = 0; row < file.probabilities.rows(); ++row) {
        const auto shares = file.probabilities.row(row);
        require(file.labels[row] >= 0 && file.labels[row] < std::ssize(shares), "Each label is a class");
        require(near(std::accumulate(shares.begin(), shares.end(), 0.0), 1, 1e-2), "Probabilities sum to 1");
    }
}

void feedModel(const QByteArray& bytes)
{
    static const Dataset data = mixedColumns();
    const Matrix probabilities = readModel(bytes, data)->predict(Rows(data, indices(20)), {});
    require(probabilities.rows() == 20 && probabilities.cols() == data.classCount(), "Each row gets each class");
}

void feedStudy(const QByteArray& bytes)
{
    const Study study = loadStudy(scratch().write("s.study", bytes));
    withoutRefusal([&] {
        saveStudy(study, scratch().path("s.study"));
        require(loadStudy(scratch().path("s.study")) == study, "A saved study opens the same");
    });
    classifiersOf(study);
}

void feedSandbox(const QByteArray& bytes)
{
    const lessons::Sandbox sandbox = lessons::Sandbox::read(scratch().write("s.sandbox", bytes));
    withoutRefusal([&] {
        require(!sandbox.canvas(nullptr).panels.empty(), "A sandbox that opens can be drawn");
        const QString path = scratch().path("saved.sandbox");
        sandbox.save(path);
        require(lessons::Sandbox::read(scratch().write("s.sandbox", readWholeFile(path))).spots() == sandbox.spots(),
                "A saved sandbox opens the same");
    });
}

} // namespace

void feedReader(const QString& reader, const QByteArray& bytes)
try {
    static const QMap<QString, QString> tableFiles{
        {"delimited", "t_TRAIN.csv"}, {"orange", "t.tab"},  {"arff", "t.arff"},
        {"libsvm", "t.libsvm"},       {"ts", "t.ts"},       {"spss", "t.por"},
        {"stata", "t.dta"},           {"sas", "t.sas7bdat"}};
    if (tableFiles.contains(reader))
        feedTable(tableFiles[reader], bytes);
    else if (reader == "workbook")
        feedTable("t.xlsx", zipped(bytes));
    else if (reader == "project")
        feedProject(bytes);
    else if (reader == "predictions")
        feedPredictions(bytes);
    else if (reader == "model")
        feedModel(bytes);
    else if (reader == "study")
        feedStudy(bytes);
    else if (reader == "sandbox")
        feedSandbox(bytes);
    else if (reader == "lesson")
        require(!lessons::readLesson(scratch().write("l.md", bytes)).steps.empty(), "A lesson has a step");
    else
        throw std::logic_error("There is no such reader");
} catch (const InputError& refusal) {
    require(!refusal.message().isEmpty(), "A refusal has a cause");
}

} // namespace cawpe::test
