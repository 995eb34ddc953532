#include "core/combiners/weighting.h"
#include "core/evaluation/evaluate.h"
#include "core/evaluation/member_run.h"
#include "core/evaluation/outcome.h"
#include "core/io/zip.h"
#include "core/metrics/metrics.h"
#include "core/project/project_file.h"
#include "core/support/files.h"
#include "core/support/job_pool.h"
#include "tests/support/fixtures.h"

#include <QDir>
#include <QTest>

using namespace cawpe;

namespace {

Project exampleProject()
{
    Project project{
        .spec = {
            .roles = {.ignore = {"note"}, .kinds = {{"n", ColumnKind::Categorical}}, .dropDuplicates = true},
            .experiment = {{{Recipe::parse("knn:k=1")}, {{"c45"}, false}},
                           Protocol{Protocol::Kind::Resamples, 2},
                           ~0ULL,
                           InfiniteAlpha,
                           {"mv"},
                           {.metric = Metric::Cost, .positive = "pine", .costs = {{"oak", 2.5}}, .threshold = 0.25},
                           true}}};
    project.spec.source.options = {.separator = ',', .header = true};
    project.spec.source.table = readPastedTable(
        "x,n,day,note,k\n1.5,1,2024-01-31,a,oak\n,2,2024-02-01,b,pine\n3,1,,c,oak\n9,2,2024-03-01,d,pine\n");
    project.spec.test.table = readPastedTable("k,x,n,day\noak,2,3,2024-01-01\npine,8,2,2024-01-02\n");
    project.results.plan =
        Plan::make(prepare(*project.spec.source.table, project.spec.roles, project.spec.test.table.get()).dataset,
                   *project.spec.experiment.protocol, 7);
    project.results.predictions["knn:k=1"] = runMember(project.results.plan, Recipe::parse("knn:k=1"));
    return project;
}

} // namespace

class ProjectFileTest : public QObject {
    Q_OBJECT
    test::Scratch m_scratch;
    const Project m_project = exampleProject();
    const QString m_path = m_scratch.path("p.cawpe");

    /// The saved project, with a change to its JSON and a correct checksum.
    QString withJson(const QByteArray& before, const QByteArray& after) const
    {
        QFile original(m_path);
        if (!original.open(QIODevice::ReadOnly))
            return {};
        const QString path = m_scratch.path("changed.cawpe");
        saveAtomically(
            path,
            [&](QIODevice& device) {
                ZipWriter zip(device);
                for (const QString part : {"project.json", "arrays.bin"}) {
                    const QByteArray bytes = ZipEntry(original, part, {}).readAll().replace(before, after);
                    zip.start(part, bytes.size());
                    zip.write(bytes);
                }
                zip.finish();
            },
            FileKind::Project);
        return path;
    }

    static QString refusalOf(const QString& path)
    {
        try {
            openProject(path);
            return "opened";
        } catch (const InputError& error) {
            return error.message();
        }
    }

private slots:
    void init() { saveProject(m_path, m_project); }

    void reopensTheSame()
    {
        const Project opened = openProject(m_path);
        QVERIFY(opened.spec.roles == m_project.spec.roles && opened.spec.experiment == m_project.spec.experiment &&
                opened.spec.source.options == m_project.spec.source.options);
        QCOMPARE(fingerprint(opened.results.plan->data()), fingerprint(m_project.results.plan->data()));
        QCOMPARE(
            fingerprint(*prepare(*opened.spec.source.table, opened.spec.roles, opened.spec.test.table.get()).dataset),
            fingerprint(m_project.results.plan->data()));
        QCOMPARE(opened.results.plan->caseRows(), m_project.results.plan->caseRows());
        QCOMPARE(opened.spec.source.table->columns[2]->text(0), "2024-01-31");
        const Predictions& before = *m_project.results.predictions.at("knn:k=1");
        const Predictions& after = *opened.results.predictions.at("knn:k=1");
        QVERIFY(after.train == before.train && after.test == before.test);
        QVERIFY(runMember(opened.results.plan, Recipe::parse("knn:k=1"))->test == before.test);
        QCOMPARE(rereadTable(opened.spec.source, {.header = false})->rowCount(), 5);
    }

    void opensTheFirstFormat()
    {
        const Project opened = openProject(test::sourcePath("tests/files/format-1.cawpe"));
        QCOMPARE(opened.results.plan->data().classes, (QStringList{"oak", "pine"}));
        QCOMPARE(opened.results.plan->description(), "3-fold cross-validation");
        const std::vector<int> decided = decisions(opened.results.predictions.at("knn:k=1")->test);
        QVERIFY(opened.spec.experiment.goal.metric == Metric::Accuracy);
        // Its rows lie at 1 to 6 (oak), 11 to 15 (pine) and 100 (oak). Only the last has another class nearest.
        QVERIFY(test::near(accuracy(opened.results.plan->caseLabels(), decided), 11.0 / 12));
        QVERIFY_THROWS_EXCEPTION(InputError, rereadTable(opened.spec.source, {}));
    }

    /// It has a rare class, subjects, dates and an identifier, so today's defaults would differ in goal, split and
    /// columns. The scores are those that the command printed when it saved the file in format 1.
    void theFirstFormatKeepsItsNumbersAlsoWhenSavedAgain()
    {
        const QString original = test::sourcePath("tests/files/format-1-visits.cawpe");
        const QString again = m_scratch.path("again.cawpe");
        saveProject(again, openProject(original));
        JobPool pool(1);
        for (const QString& path : {original, again}) {
            const Project project = openProject(path);
            const PredictionSet set = evaluate(project.spec, project.results, pool).set;
            const Outcome outcome = Outcome::of(set, project.spec.experiment.combinerChoice());
            const Scorer scorer(*set.plan, set.goal);
            QCOMPARE(set.plan->data().featureCount(), 5);
            for (const auto& [metric, printed] : {std::pair{Metric::Accuracy, 0.9333333},
                                                  {Metric::BalancedAccuracy, 0.8886827},
                                                  {Metric::Auc, 0.9245810},
                                                  {Metric::Nll, 0.3708820}})
                QVERIFY2(test::near(scorer.score(metric, outcome.answers()), printed), qPrintable(metricId(metric)));
        }
    }

    void keepsItsColumnsWhenTheDefaultsDiffer()
    {
        const Project opened = openProject(withJson(R"("ignore":["note"])", R"("ignore":["x"])"));
        QCOMPARE(prepare(*opened.spec.source.table, opened.spec.roles).namesWith(Role::Feature),
                 (QStringList{"x", "n", "day"}));
    }

    void findsItsFileAfterTheFolderMoves()
    {
        makeFolder(m_scratch.path("old"));
        const QString data = m_scratch.write("old/d.csv", "x,k\n1,a\n2,b\n");
        saveProject(m_scratch.path("old/p.cawpe"), {{{data, {}, readTable(data)}}});
        QVERIFY(QDir().rename(m_scratch.path("old"), m_scratch.path("new")));
        QCOMPARE(rereadTable(openProject(m_scratch.path("new/p.cawpe")).spec.source, {.header = false})->rowCount(), 3);
    }

    void refusesNewerAndInconsistentFiles()
    {
        QVERIFY(refusalOf(withJson(R"("version":2)", R"("version":3)")).contains("newer"));
        QVERIFY(refusalOf(withJson(R"("classes":["oak","pine"])", R"("classes":["oak","pine","yew"])"))
                    .contains("predictions of knn:k=1"));
        QVERIFY(refusalOf(withJson(R"("categories":["oak","pine"])", R"("categories":["oak"])")).contains("the cells"));
        QVERIFY(refusalOf(withJson(R"("at":0,)", R"("at":99999999,)")).contains("damaged"));
        QVERIFY(refusalOf(m_scratch.write("text.cawpe", "x,k\n")).contains("not a CAWPE project"));
    }

    void damageIsRefusedOrHarmless()
    {
        const QByteArray whole = readWholeFile(m_path);
        int refused = 0;
        for (int at = 0; at < whole.size(); at += 61) {
            QVERIFY(refusalOf(m_scratch.write("cut.cawpe", whole.left(at))).contains("damaged"));
            QByteArray flipped = whole;
            flipped[at] = char(flipped[at] ^ 1);
            const QString path = m_scratch.write("flipped.cawpe", flipped);
            if (refusalOf(path) != "opened")
                ++refused;
            else
                QCOMPARE(fingerprint(openProject(path).results.plan->data()),
                         fingerprint(m_project.results.plan->data()));
        }
        QVERIFY(refused > 0.9 * double(whole.size()) / 61);
    }

    void aFailedSaveLeavesTheOldFile()
    {
        const QByteArray before = readWholeFile(m_path);
        Progress stopped;
        stopped.requestStop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, saveProject(m_path, m_project, stopped));
        Project stale = m_project;
        stale.results.plan = Plan::make(m_project.results.plan->sharedData(), {Protocol::Kind::Resamples, 1}, 0);
        QVERIFY_THROWS_EXCEPTION(Error, saveProject(m_path, stale));
        QCOMPARE(readWholeFile(m_path), before);
    }
};

QTEST_GUILESS_MAIN(ProjectFileTest)
#include "project_file_test.moc"
