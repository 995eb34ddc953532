#include "core/kernels/adam.h"
#include "core/learners/additive/cut_steps.h"
#include "core/learners/description.h"
#include "core/learners/fold_bag.h"
#include "core/learners/presets.h"
#include "core/learners/registry.h"
#include "core/metrics/metrics.h"
#include "tests/support/fixtures.h"

#include <QTest>

#include <deque>

using namespace cawpe;
using namespace cawpe::test;

namespace {

double testAccuracy(const QString& recipe, const Dataset& train, const Dataset& test)
{
    return accuracy(test.labels, decisions(fit(recipe, train)->predict(Rows(test), {})));
}

/// Three standard normal features. `chance` gives the probability of the second class from the first two.
Dataset drawn(int rows, std::uint64_t seed, const std::function<double(double, double)>& chance)
{
    Dataset data = blobs({.rows = rows, .classes = 2, .features = 3, .separation = 0, .seed = seed});
    Rng rng(Seed{seed + 100});
    for (int row = 0; row < rows; ++row)
        data.labels[row] = rng.uniform() < chance((*data.features[0])[row], (*data.features[1])[row]);
    return data;
}

/// Gives the true class, which is always the first, a probability that peaks at one step.
class PeakingTrainer final : public FoldTrainer {
public:
    PeakingTrainer(Partition given, int peak) : rows(std::move(given)), m_peak(peak) {}

    Matrix advance(Seed, const std::stop_token&) override
    {
        return {int(rows.test.size()), 2, probabilityAt(++m_step)};
    }
    void keep() override { kept = m_step; }
    float probabilityAt(int step) const { return 0.9F * std::exp(-0.01F * float((step - m_peak) * (step - m_peak))); }

    Partition rows;
    int kept = 0;

private:
    int m_peak;
    int m_step = 0;
};

} // namespace

/// The learners that the preset `auto` brings, and the bag of folds that they share.
class AutoMembersTest : public QObject {
    Q_OBJECT

private slots:
    /// The losses are parabolas, so some folds' pooled loss is least at the mean of their peaks.
    void eachFoldIsRatedAtTheStepThatTheOthersChose()
    {
        const std::array peaks{2, 4, 12, 1};
        const std::vector labels(30, 0);
        std::deque<PeakingTrainer> trainers;
        const auto start = [&](Partition rows) -> FoldTrainer& {
            return trainers.emplace_back(std::move(rows), peaks[trainers.size()]);
        };
        const BagSettings settings{.folds = 3, .mostSteps = 100, .patience = 3};
        const FoldBag bag = trainFoldBag({.labels = labels, .classes = 2, .facts = {}}, settings, start, {}, {});
        QVERIFY(bag.steps == 6 && bag.firstTrainer == 0 && trainers.size() == 3);
        for (int fold = 0; const int step : {8, 7, 3}) {
            const PeakingTrainer& trainer = trainers[fold++];
            QCOMPARE(trainer.kept, 6);
            QCOMPARE(bag.heldOut(trainer.rows.test.front(), 0), trainer.probabilityAt(step));
        }

        trainers.clear();
        const FoldBag ordered =
            trainFoldBag({.labels = labels, .classes = 2, .facts = {.times = indices(30)}}, settings, start, {}, {});
        QVERIFY(ordered.firstTrainer == 3 && trainers.back().rows.train.size() == 30);
        QCOMPARE(trainers.back().kept, ordered.steps);
    }

    void bagsStopEarlyOnNoiseAndDoNotFlatterThemselves_data()
    {
        QTest::addColumn<QString>("recipe");
        for (const char* recipe :
             {"bagged-boosting", "bagged-boosting:random=on", "additive", "bagged-net:units=32", "generated-features"})
            QTest::newRow(recipe) << QString(recipe);
    }

    void bagsStopEarlyOnNoiseAndDoNotFlatterThemselves()
    {
        QFETCH(const QString, recipe);
        constexpr int Samples = 4;
        double meanLoss = 0;
        for (std::uint64_t seed = 1; seed <= Samples; ++seed) {
            const Dataset noise = blobs({.rows = 2000, .classes = 2, .separation = 0, .seed = seed});
            const ModelPtr model = fit(recipe, noise);
            const auto chosen = describeModel(*model, {.train = Rows(noise), .heldOut = Rows(noise, {})}).chosen;
            QVERIFY(chosen.size() == 1 && chosen.first().toInt() < 20);
            meanLoss += pooledScore(Metric::Nll, {{noise.labels, model->heldOut()}}, {}) / Samples;
        }
        // Knowing nothing costs one bit. One sample may hold a pattern by chance, which its own folds then confirm.
        QVERIFY(meanLoss > 0.9985);
        const Dataset apart = blobs({.rows = 300, .separation = 6});
        QVERIFY(accuracy(apart.labels, decisions(fit(recipe, apart)->heldOut())) > 0.95);
    }

    /// With the penalty, every cell has a curvature of 2.
    void aCutStepsByItsContrastTimesItsSquaredGain()
    {
        // The sides' means are 1 and -2. The gain is 3^2 / (1/2 + 1/2), and each side moves half of the contrast.
        std::vector<Pull> sides{{2, 1}, {-4, 1}};
        std::vector<float> step(2);
        CutSteps::ofSingle({.bins = 2, .isOrdered = false}, sides, step);
        QVERIFY(near(step[0], 1.5 * 81, 1e-3) && near(step[1], -1.5 * 81, 1e-3));

        // The means are 1, -1, -1 and 1, so the contrast is 4 and the gain 4^2 / 2.
        std::vector<Pull> cells{{2, 1}, {-2, 1}, {-2, 1}, {2, 1}};
        step.resize(4);
        QCOMPARE(CutSteps().ofPair({.bins = 2, .isOrdered = true}, {.bins = 2, .isOrdered = true}, cells, step), 8.0F);
        QVERIFY(step[0] > 0 && near(step[3], step[0], 1e-3) && near(step[1], -step[0], 1e-3) &&
                near(step[2], -step[0], 1e-3));
    }

    void additiveCurvesFollowTheTrueLogOdds()
    {
        const auto logOdds = [](double x) { return 2 * std::sin(2 * x); };
        const Dataset data = drawn(6000, 1, [&](double x, double) { return 1 / (1 + std::exp(-logOdds(x))); });
        const auto curves =
            describeModel(*fit("additive:pairs=0", data), {.train = Rows(data), .heldOut = Rows(data, {0})}).curves;
        QCOMPARE(curves.size(), 3U);
        for (int feature = 0; feature < 3; ++feature) {
            double squares = 0;
            for (const auto& step : curves[feature].steps)
                squares += step.rows * std::pow(step.byClass[1] - (feature == 0 ? logOdds(step.value) : 0), 2);
            QVERIFY(std::sqrt(squares / data.rowCount()) < 0.25);
        }
    }

    void pairsAndNetworksLearnWhatNoSumOfCurvesCan()
    {
        const auto opposite = [](double x, double y) { return x * y < 0; };
        const Dataset train = drawn(1500, 1, opposite);
        const Dataset test = drawn(1000, 2, opposite);
        QVERIFY(testAccuracy("additive:pairs=0", train, test) < 0.6);
        QVERIFY(testAccuracy("additive", train, test) > 0.9);
        QVERIFY(testAccuracy("bagged-net:units=32:folds=3", train, test) > 0.93);
    }

    void oneCutOfAGeneratedFeatureFindsADiagonal()
    {
        const auto above = [](double x, double y) { return x > y; };
        const Dataset train = drawn(300, 1, above);
        const Dataset test = drawn(1000, 2, above);
        QVERIFY(testAccuracy("stump", train, test) < 0.8);
        QVERIFY(testAccuracy("generated-features:base=stump", train, test) > 0.98);
    }

    void aCrossOfTwoCategoriesFindsTheirParity()
    {
        const auto parity = [](std::uint64_t seed) {
            const QStringList names{"a", "b", "c", "d", "e", "f", "g", "h"};
            Rng rng(Seed{seed});
            std::vector<double> first;
            std::vector<double> second;
            Dataset data{.classes = {"even", "odd"}};
            for (int row = 0; row < 1500; ++row)
                data.labels.push_back(int(first.emplace_back(rng.below(8)) + second.emplace_back(rng.below(8))) % 2);
            data.features = {Column::categorical("first", names, first), Column::categorical("second", names, second)};
            return data;
        };
        QCOMPARE(testAccuracy("generated-features:base=stump", parity(1), parity(2)), 1.0);
    }

    void activationAndAdamFollowTheirFormulas()
    {
        std::array values{-1.0F, 0.0F, 2.0F};
        std::array<float, 3> slopes{};
        kernels::activate(values.data(), 3, std::array{1.0F, 1.0F, 2.0F}.data(), slopes.data());
        QVERIFY(near(values[0], -0.268941, 1e-5) && near(values[2], 2 * 1.761594, 1e-5));
        QVERIFY(near(slopes[0], 0.072329, 1e-5) && near(slopes[1], 0.5) && near(slopes[2], 2 * 1.090784, 1e-5));

        // The first step is as long as the rate, whatever the slope.
        std::array weights{1.0F, 1.0F};
        std::array<float, 2> means{};
        std::array<float, 2> squares{};
        kernels::takeAdamStep({2, weights.data(), means.data(), squares.data()}, std::array{30.0F, -0.5F}.data(),
                              {.number = 1, .rate = 0.1F, .decay = 0.01F});
        QVERIFY(near(weights[0], 0.89, 1e-5) && near(weights[1], 1.09, 1e-5));
    }

    /// The window knows a preset by comparing its recipes with those of the members, which are the shortest.
    void presetsGiveTheShortestRecipes()
    {
        for (const TableSize size : {TableSize(), TableSize{300, 7, 3}, TableSize{800, 64, 100}, TableSize{60, 2000}}) {
            for (const Recipe& member : presetMembers({AutoPreset}, size))
                QCOMPARE(member.toText(), shortestRecipe(member).toText());
        }
    }

    void selectionFindsAFewFeaturesAmongThousands()
    {
        const auto wide = [](std::uint64_t seed) {
            Dataset data = blobs({.rows = 60, .classes = 2, .features = 2000, .separation = 0, .seed = seed});
            data.features[700] = blobs({.rows = 60, .classes = 2, .separation = 6, .seed = seed + 10}).features[0];
            return data;
        };
        const Dataset test = wide(2);
        QVERIFY(accuracy(test.labels, decisions(fit("selected-features", wide(1))->predict(Rows(test), {}))) > 0.9);
        QCOMPARE(presetMembers({AutoPreset}, {.rows = 60, .columns = 2000}).back().id, "selected-features");
        QVERIFY(presetMembers({AutoPreset}, {.rows = 1000000}).size() < presetMembers({AutoPreset}).size());
    }
};

QTEST_GUILESS_MAIN(AutoMembersTest)
#include "auto_members_test.moc"
