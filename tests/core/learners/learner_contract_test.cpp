#include "core/learners/registry.h"
#include "core/metrics/metrics.h"
#include "tests/support/fixtures.h"

#include <QTest>

using namespace cawpe;
using namespace cawpe::test;

/// What every registered learner promises, with its default settings.
class LearnerContractTest : public QObject {
    Q_OBJECT

    static LearnerPtr learner()
    {
        QFETCH_GLOBAL(QString, id);
        return createLearner({id});
    }

    static ModelPtr fit(const Rows& train) { return learner()->fit(train, Seed{7}, {}); }

    static bool areDistributions(const Matrix& p, const Rows& rows)
    {
        bool valid = p.rows() == rows.size() && p.cols() == rows.classCount();
        for (int r = 0; valid && r < p.rows(); ++r)
            valid = std::ranges::min(p.row(r)) >= 0 &&
                    near(std::accumulate(p.row(r).begin(), p.row(r).end(), 0.0), 1, 1e-5);
        return valid;
    }

    static bool fitsAndPredicts(const Dataset& data, const std::vector<int>& train)
    {
        return areDistributions(fit(Rows(data, train))->predict(Rows(data), {}), Rows(data));
    }

    static Dataset small(int classes = 3, std::uint64_t seed = 1)
    {
        return blobs({.rows = 36, .classes = classes, .seed = seed});
    }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("id");
        for (const LearnerSpec& spec : learnerSpecs())
            QTest::newRow(qPrintable(spec.id)) << spec.id;
    }

    void learnsSeparatedClasses()
    {
        const Dataset train = small(2);
        const Dataset test = small(2, 2);
        const Matrix p = fit(Rows(train))->predict(Rows(test), {});
        QVERIFY(areDistributions(p, Rows(test)));
        QVERIFY(accuracy(test.labels, decisions(p)) > 0.85);
    }

    void dependsOnTrainingRowsAndSeedAlone()
    {
        const Dataset data = small();
        Dataset altered = data;
        for (ColumnPtr& column : altered.features) {
            std::vector<double> values(36, 1e6);
            for (int row = 0; row < 24; ++row)
                values[row] = (*column)[row];
            column = column->withValues(values);
        }
        std::fill(altered.labels.begin() + 24, altered.labels.end(), 0);
        Dataset unlabelled = data;
        std::ranges::fill(unlabelled.labels, -1);
        QVERIFY(fit(Rows(data, indices(24)))->predict(Rows(data), {}) ==
                fit(Rows(altered, indices(24)))->predict(Rows(unlabelled), {}));
    }

    void predictsEachRowOnItsOwn()
    {
        const Dataset test = small(3, 2);
        const ModelPtr model = fit(Rows(small())); // The training data is gone before the model is used.
        const Matrix together = model->predict(Rows(test), {});
        for (const int row : {0, 17, 35}) {
            const Matrix alone = model->predict(Rows(test, {row}), {});
            for (int label = 0; label < 3; ++label)
                QVERIFY(near(alone(0, label), together(row, label), 1e-3));
        }
        QCOMPARE(model->predict(Rows(test, {}), {}).rows(), 0);
    }

    void neverPredictsAnAbsentClass()
    {
        const Dataset data = small();
        std::vector<int> train = indices(36);
        std::erase_if(train, [&](int row) { return data.labels[row] == 1; });
        const Matrix p = fit(Rows(data, train))->predict(Rows(data), {});
        QVERIFY(areDistributions(p, Rows(data)));
        for (int row = 0; row < p.rows(); ++row)
            QCOMPARE(p(row, 1), 0.0F);
    }

    void acceptsOneClassOneRowAndRepeatedRows()
    {
        QVERIFY(fitsAndPredicts(small(), {2, 5, 8, 11}));
        QVERIFY(fitsAndPredicts(small(), {4}));
        QVERIFY(fitsAndPredicts(small(), {0, 0, 0, 1, 1, 2}));
    }

    void acceptsAwkwardColumns()
    {
        Dataset data = small();
        std::vector<double> codes;
        std::vector<double> extreme;
        for (int row = 0; row < 36; ++row) {
            codes.push_back(row % 7 == 0 ? Missing : row < 30 ? row % 3 : 3);
            extreme.push_back(row == 3 ? 1.7e308 : row == 4 ? -1.7e308 : row % 5 == 0 ? Missing : row);
        }
        std::vector<double> farOutside(36, 1e-300);
        farOutside[1] = 0;
        farOutside[35] = 1e300;
        data.features.push_back(Column::categorical("colour", {"a", "b", "c", "unseen"}, codes));
        for (const auto& values : {extreme, farOutside, std::vector(36, 5.0), std::vector(36, Missing)})
            data.features.push_back(Column::numeric("awkward", values));
        QVERIFY(fitsAndPredicts(data, indices(30)));
        data.features = {Column::numeric("constant", std::vector(36, 5.0))};
        QVERIFY(fitsAndPredicts(data, indices(30)));
    }

    void ownEstimateIsHeldOut()
    {
        if (!learner()->estimatesItself())
            return;
        const Dataset noise = blobs({.rows = 200, .classes = 2, .separation = 0});
        const Matrix p = fit(Rows(noise))->heldOut();
        QVERIFY(areDistributions(p, Rows(noise)));
        QVERIFY(accuracy(noise.labels, decisions(p)) < 0.62);
    }

    void randomLabelsScoreAtChance()
    {
        const Dataset noise = blobs({.rows = 2040, .classes = 2, .separation = 0});
        const std::vector<int> all = indices(2040);
        const Rows test(noise, {all.begin() + 40, all.end()});
        QVERIFY(near(accuracy(test.labels(), decisions(fit(Rows(noise, indices(40)))->predict(test, {}))), 0.5, 0.05));
    }

    void stopCancels()
    {
        const Dataset data = small();
        std::stop_source source;
        source.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, learner()->fit(Rows(data), Seed{7}, source.get_token()));
    }

    void costGrowsWithRows()
    {
        const Cost few = learner()->cost({100, 20, 20, 3});
        QVERIFY(few.seconds > 0 && few.bytes > 0);
        QVERIFY(learner()->cost({10000, 20, 20, 3}).seconds > few.seconds);
    }
};

QTEST_GUILESS_MAIN(LearnerContractTest)
#include "learner_contract_test.moc"
