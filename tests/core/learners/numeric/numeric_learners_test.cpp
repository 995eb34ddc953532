#include "core/data/splitter.h"
#include "core/learners/description.h"
#include "core/learners/numeric/encoder.h"
#include "core/learners/presets.h"
#include "core/learners/registry.h"
#include "core/metrics/metrics.h"
#include "tests/support/fixtures.h"

#include <QTest>

using namespace cawpe;
using namespace cawpe::test;

namespace {

using Cells = std::vector<double>;

Dataset datasetOf(const std::vector<Cells>& columns, std::vector<int> labels)
{
    Dataset data{.labels = std::move(labels)};
    for (const Cells& cells : columns)
        data.features.push_back(Column::numeric("x", cells));
    for (int label = 0; label <= std::ranges::max(data.labels); ++label)
        data.classes << QString::number(label);
    return data;
}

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
    return datasetOf(columns, labels);
}

/// Points of a square, labelled by whether their two signs agree.
Dataset quadrants(int rows, std::uint64_t seed)
{
    Rng rng(Seed{seed});
    std::vector<Cells> columns(2);
    std::vector<int> labels;
    for (int i = 0; i < rows; ++i)
        labels.push_back(columns[0].emplace_back(rng.uniform(-1, 1)) * columns[1].emplace_back(rng.uniform(-1, 1)) > 0);
    return datasetOf(columns, labels);
}

ModelPtr fit(const QString& recipe, const Rows& train)
{
    return createLearner(Recipe::parse(recipe))->fit(train, Seed{1}, {});
}

double testAccuracy(const Model& model, const Dataset& test)
{
    return accuracy(test.labels, decisions(model.predict(Rows(test), {})));
}

Dataset rowsFrom(int first, const Dataset& data)
{
    const std::vector<int> all = indices(data.rowCount());
    return data.withRows({all.begin() + first, all.end()});
}

bool nearAll(std::span<const float> actual, const Cells& expected, double tolerance = 1e-6)
{
    return std::ranges::equal(actual, expected, [=](double a, double b) { return near(a, b, tolerance); });
}

/// The votes of the k nearest training rows and their ties, on columns of whole numbers with equal ranges.
std::vector<float> plainVotes(const Dataset& data, int trainRows, int row, int k)
{
    std::vector<std::pair<double, int>> others;
    for (int other = 0; other < trainRows; ++other) {
        double distance = 0;
        for (const ColumnPtr& column : data.features)
            distance += std::pow((*column)[row] - (*column)[other], 2);
        if (other != row)
            others.emplace_back(distance, data.labels[other]);
    }
    std::ranges::sort(others);
    std::vector<float> votes(data.classCount());
    for (const auto& [distance, label] : others)
        votes[label] += distance <= others[k - 1].first ? 1 : 0;
    return votes;
}

Dataset gridData(int rows, int levels)
{
    Rng rng(Seed{5});
    std::vector<Cells> columns(3);
    std::vector<int> labels;
    for (int i = 0; i < rows; ++i) {
        for (Cells& cells : columns)
            cells.push_back(i < 2 ? i * (levels - 1) : rng.below(levels));
        labels.push_back(rng.below(2) == 0 ? rng.below(3) : int(columns[0].back()) * 3 / levels);
    }
    return datasetOf(columns, labels);
}

bool votesAsPlainSearch(const Dataset& data, int trainRows, const QString& recipe, int k)
{
    const Matrix p = fit(recipe, Rows(data, indices(trainRows)))->predict(Rows(data), {});
    for (int row = trainRows; row < data.rowCount(); ++row) {
        const std::vector<float> votes = plainVotes(data, trainRows, row, k);
        Cells expected;
        for (const float count : votes)
            expected.push_back((count + 1.0 / trainRows) / (std::reduce(votes.begin(), votes.end()) + 3.0 / trainRows));
        if (!nearAll(p.row(row), expected, 1e-5))
            return false;
    }
    return true;
}

} // namespace

class NumericLearnersTest : public QObject {
    Q_OBJECT

private slots:
    void encoderImputesAndScalesFromTrainingRows()
    {
        Dataset data = datasetOf({{1, 3, Missing, 8, 15}, {2, 2, 2, 2, 9}}, {0, 1, 0, 1, 0});
        data.features.push_back(Column::categorical("three", {"a", "new", "b", "c"}, {0, 2, 3, 2, 1}));
        data.features.push_back(Column::categorical("two", {"no", "yes"}, {1, 1, 0, Missing, 0}));
        const Rows train(data, indices(4));
        const Matrix inputs = Encoder(train, Scaling::MinMax, {}).encode(Rows(data), {});
        QVERIFY(nearAll(inputs.row(2), {3.0 / 7, 0, 0, 1, 1, 0, 0}));
        QVERIFY(nearAll(inputs.row(3), {1, 0, 1, 0, 0, 0, 1}));
        QVERIFY(nearAll(inputs.row(4), {2, 0, 1, 0, 1, 0, 0}));
        const double third = std::sqrt(1.0 / 3);
        QVERIFY(nearAll(Encoder(train, Scaling::Standard, {}).encode(Rows(data), {}).row(0),
                        {-3 / std::sqrt(26.0 / 3), std::sqrt(3), -1, -third, -third, 1, -third}));
        QVERIFY(nearAll(Encoder(train, Scaling::Shared, {}).encode(Rows(data), {}).row(3),
                        {1, 0, 1.0 / 7, 0, 0, 0, 1.0 / 7}));
    }

    /// SciPy's G-test gives p = 0.021 for 7 blanks of 10 against 2 of 10, and 0.070 for 7 against 3.
    void encoderMarksBlanksThatFollowTheClass()
    {
        const auto column = [](int blanksOfSecond) {
            Cells cells;
            for (int row = 0; row < 20; ++row)
                cells.push_back(row / 2 < (row % 2 == 0 ? 7 : blanksOfSecond) ? Missing : row);
            return cells;
        };
        const auto encoded = [](const std::vector<Cells>& columns) {
            const Dataset data = datasetOf(columns, blobs({.rows = 20, .classes = 2}).labels);
            return Encoder(Rows(data), Scaling::MinMax, {}).encode(Rows(data), {});
        };
        const Matrix marked = encoded({column(2)});
        QVERIFY(marked.cols() == 2 && marked(0, 1) == 1 && marked(19, 1) == 0);
        QCOMPARE(encoded({column(3)}).cols(), 1);
        QCOMPARE(encoded({column(2), column(3), column(3)}).cols(), 3);
    }

    void encoderRanksByTrainingRows()
    {
        const Dataset data = datasetOf({{-1.7e308, 5, 5, 1.7e308, 0.85e308, 1.79e308, Missing}}, {0, 1, 0, 1, 0, 1, 0});
        const double step = std::sqrt(2); // The ranks 1, 2.5, 2.5 and 4, standardised.
        QVERIFY(nearAll(Encoder(Rows(data, indices(4)), Scaling::Rank, {}).encode(Rows(data), {}).values(),
                        {-step, 0, 0, step, step / 2, step, 0}));
    }

    void encoderTakesExtremeNumbers()
    {
        const Dataset data =
            datasetOf({{-1.7e308, 1.7e308, Missing}, {0, 1e-300, 1e300}, {1e15, 1e15 + 2, 1e15 + 1}}, {0, 1, 0});
        const Matrix inputs = Encoder(Rows(data, {0, 1}), Scaling::Standard, {}).encode(Rows(data), {});
        QVERIFY(nearAll(inputs.values(), {-1, -1, -1, 1, 1, 1, 0, Encoder::Limit, 0}));
    }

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

    void knnCountsAllTiedNeighbours()
    {
        for (const int levels : {2, 7, 1000}) {
            for (const int k : {1, 5, 128, 129, 500})
                QVERIFY(votesAsPlainSearch(gridData(830, levels), 820, QString("knn:k=%1").arg(k), k));
        }
    }

    void knnTakesTheSmallestKWithFewestErrors()
    {
        for (const int levels : {4, 50}) {
            const Dataset data = gridData(80, levels);
            std::vector<int> errors(59);
            for (int k = 1; k < 60; ++k) {
                for (int row = 0; row < 60; ++row)
                    errors[k - 1] += argMax(plainVotes(data, 60, row, k)) != data.labels[row];
            }
            const int best = int(std::ranges::min_element(errors) - errors.begin()) + 1;
            QVERIFY(best > 1);
            QVERIFY(votesAsPlainSearch(data, 60, "knn", best));
        }
    }

    /// With two levels a column, a row has more ties than the hundred neighbours that are kept.
    void knnRatesEachRowAtAKChosenWithoutItsFold()
    {
        for (const auto& [rows, levels] : {std::pair{60, 4}, {60, 50}, {900, 2}}) {
            const Dataset data = gridData(rows, levels);
            const Folds folds(Rows(data), 10, Seed{1}.named("folds"));
            const std::vector<int> others = folds.train(0);
            // All of a row's ties vote at any k, so with two levels the first k serves for all.
            std::vector<int> errors(levels == 2 ? 1 : rows - 1);
            for (int k = 1; k <= std::ssize(errors) && levels > 2; ++k) {
                for (const int row : others)
                    errors[k - 1] += argMax(plainVotes(data, rows, row, k)) != data.labels[row];
            }
            const Matrix own = fit("knn", Rows(data))->heldOut();
            for (const int row : folds.test(0)) {
                const std::vector<float> votes =
                    plainVotes(data, rows, row, int(std::ranges::min_element(errors) - errors.begin()) + 1);
                const double total = std::reduce(votes.begin(), votes.end()) + 3.0 / rows;
                QVERIFY(near(own(row, 0), (votes[0] + 1.0 / rows) / total, 1e-5));
            }
        }
    }

    /// A subject's other rows, or the next moments, make one neighbour look perfect. New rows need many.
    void knnChoosesKWithoutARowsOwnSubjectOrFuture()
    {
        Dataset data = visits({.rows = 60, .classes = 2, .features = 12, .separation = 0.7}, 3);
        const Dataset test = blobs({.classes = 2, .features = 12, .seed = 2});
        const auto votesAsOneNeighbour = [&] {
            return fit("knn", Rows(data))->predict(Rows(test), {}) ==
                   fit("knn:k=1", Rows(data))->predict(Rows(test), {});
        };
        QVERIFY(!votesAsOneNeighbour());
        data.facts.times = std::exchange(data.facts.groups, {});
        QVERIFY(!votesAsOneNeighbour());
        data.facts = {};
        QVERIFY(votesAsOneNeighbour());
    }

    void knnChoosesKAsWellOnASample()
    {
        const Dataset train = blobs({.rows = 5000, .classes = 2, .separation = 1});
        const Dataset test = blobs({.rows = 3000, .classes = 2, .separation = 1, .seed = 2});
        QVERIFY(near(testAccuracy(*fit("knn:exhaustive=off", Rows(train)), test),
                     testAccuracy(*fit("knn", Rows(train)), test), 0.01));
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
            return datasetOf(columns, labels);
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
                return testAccuracy(*fit(recipe, Rows(data, indices(450))), rowsFrom(450, data));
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
        const Dataset data = datasetOf(columns, labels);
        std::vector<int> withCopies = indices(60);
        withCopies.insert(withCopies.end(), {0, 0, 1, 2});
        for (const char* recipe : {"mlp1", "mlp2:units=32"})
            QVERIFY2(testAccuracy(*fit(recipe, Rows(data, withCopies)), rowsFrom(60, data)) > 0.95, recipe);
    }

    void knnCanLeaveFeaturesUnscaled()
    {
        const Dataset data = datasetOf({{0, 100, 60}, {0, 1, 0}}, {0, 1, 0});
        QCOMPARE(decisions(fit("knn:k=1", Rows(data, {0, 1}))->predict(Rows(data, {2}), {})), std::vector{0});
        QCOMPARE(decisions(fit("knn:k=1:scaling=none", Rows(data, {0, 1}))->predict(Rows(data, {2}), {})),
                 std::vector{1});
    }

    void flexibleLearnersFindWhatNoLineCan()
    {
        for (const char* recipe : {"mlp1:units=8", "mlp2:units=8", "relu-net", "relu-net:units=12:units2=6", "qda",
                                   "svm-quadratic:scaling=standard", "svm-rbf", "ridge-gaussian", "ridge-laplacian",
                                   "ridge-gaussian:centres=40"})
            QVERIFY2(testAccuracy(*fit(recipe, Rows(quadrants(400, 1))), quadrants(600, 2)) > 0.92, recipe);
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
        const Dataset data = datasetOf(columns, labels);
        for (const char* recipe : {"logistic", "svm-linear", "svm-rbf", "mlp1", "mlp2", "ridge-laplacian"})
            QVERIFY2(testAccuracy(*fit(recipe, Rows(data, indices(400))), rowsFrom(400, data)) > 0.95, recipe);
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
                    testAccuracy(*model, blobs({.rows = 300, .features = 8, .separation = 1.5, .seed = 99 + seed}));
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
        Dataset data = datasetOf({numbers}, labels);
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

    void knnNamesItsVotersAndItsChoice()
    {
        const Dataset data = datasetOf({{0, 1, 2, 8, 9, 10, 7}}, {0, 0, 0, 1, 1, 1, 1});
        const DescriptionRequest request{.train = Rows(data, indices(6)), .heldOut = Rows(data, {6})};
        const ModelDescription fixed = describeModel(*fit("knn:k=2", request.train), request);
        QVERIFY(fixed.chosen.isEmpty() && fixed.neighbours.size() == 2);
        QVERIFY(fixed.neighbours[0].position == 3 && near(fixed.neighbours[0].distance, 0.1));
        QVERIFY(fixed.neighbours[1].position == 4 && near(fixed.neighbours[1].distance, 0.2));
        QCOMPARE(describeModel(*fit("knn", request.train), request).chosen.value("k"), "1");
        const ModelDescription tuned = describeModel(*fit("tuned:base=knn:base.k=2", request.train), request);
        QVERIFY(tuned.chosen.contains("scaling") && !tuned.chosen.contains("k") && !tuned.neighbours.empty());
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
