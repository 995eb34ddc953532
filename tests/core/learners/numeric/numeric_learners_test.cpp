#include "core/learners/description.h"
#include "core/learners/presets.h"
#include "core/metrics/metrics.h"
#include "tests/support/fixtures.h"

#include <QTest>

using namespace cawpe;
using namespace cawpe::test;

namespace {

using Cells = std::vector<double>;

/// Overlapping classes by formulas, which any other tool can repeat.
Dataset formulaData(int classes)
{
    std::vector<Cells> columns(3);
    std::vector<int> labels;
    for (int i = 0; i < 60; ++i) {
        const int y = labels.emplace_back(i % classes);
        columns[0].push_back(i * 7 % 11 + 1.5 * y);
        columns[1].push_back(i * i % 13 * 10.0 - 12 * y);
        columns[2].push_back(std::sin(i) + 0.5 * (y == 1));
    }
    return fromColumns(columns, labels);
}

/// Points of a square, labelled by whether their two signs agree.
Dataset quadrants(int rows, std::uint64_t seed)
{
    Rng rng(Seed{seed});
    std::vector<Cells> columns(2);
    std::vector<int> labels;
    for (int i = 0; i < rows; ++i)
        labels.push_back(columns[0].emplace_back(rng.uniform(-1, 1)) * columns[1].emplace_back(rng.uniform(-1, 1)) > 0);
    return fromColumns(columns, labels);
}

Dataset rowsFrom(int first, const Dataset& data)
{
    const std::vector<int> all = indices(data.rowCount());
    return data.withRows({all.begin() + first, all.end()});
}

} // namespace

class NumericLearnersTest : public QObject {
    Q_OBJECT

private slots:
    /// From scikit-learn 1.9 and SciPy, for the first two rows. The SVMs are its SVC, then a logistic regression on the
    /// training decision values, then coupling to convergence.
    void matchesReferenceProbabilities_data()
    {
        QTest::addColumn<Cells>("twoClasses");
        QTest::addColumn<Cells>("threeClasses");
        QTest::addColumn<double>("tolerance");
        QTest::newRow("logistic") << Cells{0.70427, 0.29573, 0.18256, 0.81744}
                                  << Cells{0.50375, 0.34099, 0.15526, 0.11836, 0.56979, 0.31185} << 2e-4;
        QTest::newRow("logistic:penalty=0.5") << Cells{0.69056, 0.30944, 0.19946, 0.80054}
                                              << Cells{0.49372, 0.34154, 0.16474, 0.12639, 0.55575, 0.31786} << 2e-4;
        QTest::newRow("naive-bayes") << Cells{0.72988, 0.27012, 0.15002, 0.84998}
                                     << Cells{0.48748, 0.32184, 0.19068, 0.12146, 0.57151, 0.30703} << 2e-5;
        QTest::newRow("qda") << Cells{0.80674, 0.19326, 0.08907, 0.91093}
                             << Cells{0.5615, 0.33578, 0.10272, 0.06788, 0.65578, 0.27635} << 2e-5;
        QTest::newRow("svm-linear") << Cells{0.72638, 0.27362, 0.20616, 0.79384}
                                    << Cells{0.49364, 0.31909, 0.18726, 0.11098, 0.57385, 0.31518} << 1e-2;
        QTest::newRow("svm-quadratic") << Cells{0.7143, 0.2857, 0.15931, 0.84069}
                                       << Cells{0.52933, 0.24215, 0.22852, 0.09675, 0.59314, 0.31011} << 3e-3;
        QTest::newRow("svm-rbf") << Cells{0.78052, 0.21948, 0.16403, 0.83597}
                                 << Cells{0.66518, 0.17543, 0.15939, 0.1103, 0.6269, 0.26279} << 3e-3;
    }

    void matchesReferenceProbabilities()
    {
        QFETCH(Cells, twoClasses);
        QFETCH(Cells, threeClasses);
        QFETCH(double, tolerance);
        for (const int classes : {2, 3}) {
            const Dataset data = formulaData(classes);
            const Matrix p = fit(QTest::currentDataTag(), Rows(data))->predict(Rows(data, {0, 1}), {});
            QVERIFY(nearAll(p.values(), classes == 2 ? twoClasses : threeClasses, tolerance));
        }
    }

    /// One row in thirty is rare, and lies 2 deviations off along one feature. The best AUC is Phi(2 / sqrt 2) = 0.92.
    void aRareClassIsRankedAndKeepsItsShare()
    {
        const auto draw = [](std::uint64_t seed) {
            Rng rng(Seed{seed});
            std::vector<Cells> columns(3);
            std::vector<int> labels;
            for (int i = 0; i < 3000; ++i) {
                for (Cells& cells : columns)
                    cells.push_back(rng.normal());
                columns[0].back() += 2 * labels.emplace_back(i % 30 == 0);
            }
            return fromColumns(columns, labels);
        };
        const Dataset test = draw(2);
        for (const char* recipe : {"svm-linear", "svm-linear:c=0.001", "svm-quadratic", "svm-cubic", "svm-rbf",
                                   "logistic", "mlp1", "mlp2"}) {
            const Matrix p = fit(recipe, Rows(draw(1)))->predict(Rows(test), {});
            double share = 0;
            double ordered = 0;
            for (int row = 0; row < 3000; ++row) {
                share += p(row, 1) / 3000;
                for (int rare = 0; test.labels[row] == 0 && rare < 3000; rare += 30)
                    ordered += p(rare, 1) > p(row, 1);
            }
            QVERIFY2(ordered / (100 * 2900) > 0.88, recipe);
            QVERIFY2(near(share, 1.0 / 30, 0.015), recipe);
        }
    }

    void aColumnOfNamesCostsNoAccuracy()
    {
        const Dataset plain = blobs({.rows = 900, .separation = 1.5});
        Dataset named = plain;
        QStringList names;
        Cells codes;
        Rng rng(Seed{4});
        for (int row = 0; row < 900; ++row) {
            names << QString::number(row);
            codes.push_back(rng.below(400));
        }
        named.features.push_back(Column::categorical("name", names, codes));
        for (const char* recipe : {"logistic", "knn", "svm-linear", "mlp1", "ridge-gaussian"}) {
            const auto scoreOf = [&](const Dataset& data) {
                return accuracyOn(*fit(recipe, Rows(data, indices(450))), rowsFrom(450, data));
            };
            QVERIFY2(scoreOf(named) >= scoreOf(plain) - 0.005, recipe);
        }
    }

    void perceptronsLearnFromFarMoreColumnsThanRows()
    {
        Rng rng(Seed{8});
        std::vector<Cells> columns(600);
        std::vector<int> labels;
        for (int i = 0; i < 260; ++i) {
            Rng centre(Seed{std::uint64_t(labels.emplace_back(i % 3))});
            for (Cells& cells : columns)
                cells.push_back(0.25 * centre.normal() + rng.normal());
        }
        const Dataset data = fromColumns(columns, labels);
        std::vector<int> withCopies = indices(60);
        withCopies.insert(withCopies.end(), {0, 0, 1, 2});
        for (const char* recipe : {"mlp1", "mlp2:units=32"})
            QVERIFY2(accuracyOn(*fit(recipe, Rows(data, withCopies)), rowsFrom(60, data)) > 0.95, recipe);
    }

    void flexibleLearnersFindWhatNoLineCan()
    {
        for (const char* recipe : {"mlp1:units=8", "mlp2:units=8", "relu-net", "relu-net:units=12:units2=6", "qda",
                                   "svm-quadratic:scaling=standard", "svm-rbf", "ridge-gaussian", "ridge-laplacian",
                                   "ridge-gaussian:centres=40"})
            QVERIFY2(accuracyOn(*fit(recipe, Rows(quadrants(400, 1))), quadrants(600, 2)) > 0.92, recipe);
    }

    void learnsAHundredClasses()
    {
        Rng rng(Seed{6});
        std::vector<Cells> columns(30);
        std::vector<int> labels;
        for (int i = 0; i < 800; ++i) {
            Rng centre(Seed{std::uint64_t(labels.emplace_back(i % 100))});
            for (Cells& cells : columns)
                cells.push_back(centre.normal() + 0.4 * rng.normal());
        }
        const Dataset data = fromColumns(columns, labels);
        for (const char* recipe : {"logistic", "svm-linear", "svm-rbf", "mlp1", "mlp2", "ridge-laplacian"})
            QVERIFY2(accuracyOn(*fit(recipe, Rows(data, indices(400))), rowsFrom(400, data)) > 0.95, recipe);
    }

    /// The rows that tune kernel ridge also rate it, and alpha would magnify any optimism.
    void ridgeRatesItselfFairly()
    {
        for (const char* recipe : {"ridge-gaussian", "ridge-laplacian", "ridge-gaussian:centres=30"}) {
            double optimism = 0;
            for (std::uint64_t seed = 0; seed < 30; ++seed) {
                const Dataset train = blobs({.rows = 120, .features = 8, .separation = 1.5, .seed = seed});
                const ModelPtr model = fit(recipe, Rows(train));
                optimism +=
                    accuracy(train.labels, decisions(model->heldOut())) -
                    accuracyOn(*model, blobs({.rows = 300, .features = 8, .separation = 1.5, .seed = 99 + seed}));
            }
            QVERIFY2(std::abs(optimism / 30) < 0.025, recipe);
        }
    }

    /// The rows of interest differ from the first by a deviation of x, by a category, and by a blank.
    void linearCoefficientsAreStepsInLogOdds()
    {
        Rng rng(Seed{2});
        Cells numbers;
        Cells colours;
        std::vector<int> labels;
        for (int i = 0; i < 300; ++i) {
            const double score = numbers.emplace_back(i % 2 == 0 ? 13 : 7) - 10 + 2 * (i % 3) + 4 * rng.normal();
            colours.push_back(i % 3 == 2 ? Missing : i % 3 + 1);
            labels.push_back(score > 2);
        }
        numbers.insert(numbers.end(), {10, 13, 10, 10});
        colours.insert(colours.end(), {1, 1, 2, Missing});
        labels.resize(304);
        Dataset data = fromColumns({numbers}, labels);
        data.features.push_back(Column::categorical("colour", {"unseen", "red", "blue"}, colours));
        const DescriptionRequest request{.train = Rows(data, indices(300)),
                                         .heldOut = Rows(data, {300, 301, 302, 303})};
        for (const char* recipe : {"logistic", "svm-linear"}) {
            const ModelPtr model = fit(recipe, request.train);
            const Matrix p = model->predict(request.heldOut, {});
            const auto step = [&](int row) { return std::log(p(row, 1) / p(row, 0) * p(0, 0) / p(0, 1)); };
            QMap<QString, double> steps;
            for (const auto& [input, byClass, spread] : describeModel(*model, request).coefficients) {
                const double share = double(std::count(colours.begin(), colours.begin() + 300, 2.0)) / 300;
                QVERIFY(input != "colour = blue" || near(spread, std::sqrt(share * (1 - share)), 1e-4));
                QVERIFY(near(byClass[0], -byClass[1]));
                steps[input] = byClass[1] - byClass[0];
            }
            QCOMPARE(steps.keys().join(", "), "colour = blue, colour = red, colour is blank, x");
            QVERIFY(step(1) > 0.5 && near(steps["x"], step(1), 0.01));
            QVERIFY(near(steps["colour = blue"] - steps["colour = red"], step(2), 0.01));
            QVERIFY(near(steps["colour is blank"] - steps["colour = red"], step(3), 0.01));
        }
    }

    void qdaRefusesTooManyInputs()
    {
        const Dataset wide = blobs({.rows = 6, .features = 3001});
        QVERIFY_THROWS_EXCEPTION(InputError, fit("qda", Rows(wide)));
    }

    void presetsNameValidLearners()
    {
        for (const Preset& preset : presets())
            QVERIFY(nameMembers(presetMembers({preset.id})).size() > 1);
        const std::vector<Recipe> twenty = presetMembers(Recipe::parse("random-svms:size=20"));
        QCOMPARE(twenty.size(), 20);
        QVERIFY(std::ranges::equal(presetMembers({"random-svms"}), std::span(twenty).first(7)));
        QVERIFY(twenty != presetMembers(Recipe::parse("random-svms:size=20:seed=1")));
    }
};

QTEST_GUILESS_MAIN(NumericLearnersTest)
#include "numeric_learners_test.moc"
