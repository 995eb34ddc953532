#include "core/learners/numeric/cholesky.h"
#include "core/learners/numeric/minimise.h"
#include "core/learners/numeric/ridge_solution.h"
#include "core/learners/numeric/smo.h"
#include "tests/support/fixtures.h"

#include <QTest>

#include <svm.h>

using namespace cawpe;
using namespace cawpe::test;

namespace {

using Kind = KernelFunction::Kind;

Examples encoded(const Dataset& data)
{
    return {.inputs = Encoder(Rows(data), Scaling::Standard, {}).encode(Rows(data), {}),
            .labels = data.labels,
            .classes = data.classCount(),
            .facts = data.facts};
}

Examples examplesOf(const BlobOptions& options)
{
    return encoded(blobs(options));
}

Examples without(const Examples& examples, int row)
{
    std::vector<int> kept = indices(examples.size());
    kept.erase(kept.begin() + row);
    return examples.subset(kept);
}

double plainKernel(KernelFunction kernel, std::span<const float> a, std::span<const float> b)
{
    double distance = 0;
    for (std::size_t i = 0; i < a.size(); ++i)
        distance += std::pow(std::abs(a[i] - b[i]), kernel.kind == Kind::Gaussian ? 2 : 1);
    return std::exp(-kernel.gamma * distance);
}

double scoreOf(const RidgeSolution& solution, int label, MatrixView centres, KernelFunction kernel,
               std::span<const float> point)
{
    double score = 0;
    for (int j = 0; j < centres.rows(); ++j)
        score += solution.coefficients(label, j) * plainKernel(kernel, centres.row(j), point);
    return score;
}

std::vector<double> libsvmDecisions(MatrixView inputs, const PairRows& pair, KernelFunction kernel, double cost)
{
    std::vector<std::vector<svm_node>> nodes(pair.size());
    std::vector<svm_node*> points;
    std::vector<double> signs;
    for (int i = 0; i < pair.size(); ++i) {
        for (int j = 0; j < inputs.cols(); ++j)
            nodes[i].push_back({j + 1, inputs(pair.rows[i], j)});
        nodes[i].push_back({-1, 0});
        points.push_back(nodes[i].data());
        signs.push_back(pair.sign(i));
    }
    const svm_problem problem{pair.size(), signs.data(), points.data()};
    const svm_parameter settings{.svm_type = C_SVC,
                                 .kernel_type = kernel.kind == Kind::Gaussian ? RBF : POLY,
                                 .degree = kernel.kind == Kind::Cubic ? 3 : 2,
                                 .gamma = kernel.gamma,
                                 .cache_size = 10,
                                 .eps = 1e-6,
                                 .C = cost};
    svm_set_print_string_function([](const char*) {});
    svm_model* model = svm_train(&problem, &settings);
    std::vector<double> decisions(pair.size());
    for (int i = 0; i < pair.size(); ++i)
        svm_predict_values(model, points[i], &decisions[i]);
    svm_free_and_destroy_model(&model);
    return decisions;
}

PairRows firstPair(const Examples& examples)
{
    const std::vector<std::vector<int>> byClass = examples.byClass();
    PairRows pair{0, 1, byClass[0], int(byClass[0].size())};
    pair.rows.insert(pair.rows.end(), byClass[1].begin(), byClass[1].end());
    return pair;
}

} // namespace

class SolversTest : public QObject {
    Q_OBJECT

private slots:
    void smoAgreesWithLibsvm()
    {
        const Examples examples = examplesOf({.rows = 301, .separation = 1.5});
        const PairRows pair = firstPair(examples);
        for (const Kind kind : {Kind::Gaussian, Kind::Quadratic, Kind::Cubic}) {
            for (const float cost : {0.05F, 1.0F, 20.0F}) {
                const KernelFunction kernel{kind, 0.2F};
                QVERIFY(std::ranges::equal(solveSmo(examples.inputs, pair, kernel, cost, {}).decisions,
                                           libsvmDecisions(examples.inputs, pair, kernel, cost),
                                           [](double a, double b) { return near(a, b, 0.02 * (1 + std::abs(b))); }));
            }
        }
    }

    void smoAgreesWithLibsvmOnWideData()
    {
        const Examples examples = examplesOf({.rows = 150, .classes = 2, .features = 250, .separation = 0.1});
        const PairRows pair = firstPair(examples);
        const KernelFunction kernel{Kind::Gaussian, 0.004F};
        QVERIFY(std::ranges::equal(solveSmo(examples.inputs, pair, kernel, 1, {}).decisions,
                                   libsvmDecisions(examples.inputs, pair, kernel, 1),
                                   [](double a, double b) { return near(a, b, 5e-3); }));
    }

    void smoIsOptimalWhenItsCacheOverflows()
    {
        const Examples examples = examplesOf({.rows = 9000, .classes = 2, .separation = 0.5});
        const PairRows pair = firstPair(examples);
        const KernelFunction kernel{Kind::Gaussian, 0.25F};
        const Machine machine = solveSmo(examples.inputs, pair, kernel, 1, {});
        for (int i = 0; i < pair.size(); i += 450) {
            double decision = machine.bias;
            for (int j = 0; j < pair.size(); ++j)
                decision += machine.coefficients[j] *
                            plainKernel(kernel, examples.inputs.row(pair.rows[i]), examples.inputs.row(pair.rows[j]));
            QVERIFY(near(machine.decisions[i], decision, 5e-3));
            QVERIFY(machine.coefficients[i] == 0 || pair.sign(i) * decision < 1.01);
            QVERIFY(std::abs(machine.coefficients[i]) == 1 || pair.sign(i) * decision > 0.99);
        }
    }

    void lbfgsFollowsRosenbrocksValley()
    {
        const Objective valley = [](std::span<const float> at, std::span<float> gradient) {
            const double across = at[1] - at[0] * at[0];
            gradient[0] = float(-400 * at[0] * across - 2 * (1 - at[0]));
            gradient[1] = float(200 * across);
            return 100 * across * across + std::pow(1 - at[0], 2);
        };
        std::vector<float> point{-1.2F, 1};
        minimise(valley, point, {.iterations = 50, .gradientNorm = 1e-4});
        QVERIFY(near(point[0], 1, 1e-3) && near(point[1], 1, 1e-3));
    }

    void lbfgsStopsShortOfValuesThatAreNoNumbers()
    {
        const Objective slope = [](std::span<const float> at, std::span<float> gradient) {
            gradient[0] = -1;
            return at[0] < 3 ? -at[0] : NAN;
        };
        std::vector<float> point{0};
        minimise(slope, point, {.iterations = 50, .gradientNorm = 1e-4});
        QVERIFY(point[0] > 2.99 && point[0] < 3);
    }

    void inverseCholeskyInverts()
    {
        for (const int size : {1, 16, 17, 215}) {
            const Matrix points = examplesOf({.rows = size + 1, .features = 40}).inputs;
            const Block some = block(points).someRows(0, size);
            Matrix matrix = product(some, some.transposed(), {});
            const Matrix factor = inverseCholesky(matrix, 2, {});
            for (int i = 0; i < size; ++i)
                matrix(i, i) += 2;
            const Matrix identity =
                product(block(product(block(factor), block(matrix), {})), block(factor).transposed(), {});
            for (int i = 0; i < size; ++i) {
                for (int j = 0; j < size; ++j)
                    QVERIFY(near(identity(i, j), i == j, 1e-3) && (j <= i || factor(i, j) == 0));
            }
        }
    }

    void ridgeSolvesItsEquationsAndLeavesRowsOut()
    {
        const Examples examples = examplesOf({.rows = 130, .separation = 1.5});
        for (const Kind kind : {Kind::Gaussian, Kind::Laplacian}) {
            const KernelFunction kernel{kind, 0.3F};
            const RidgeSolution solution = solveRidge(examples, kernel, 0.1F, {});
            for (const int row : {0, 64, 129}) {
                const std::span point = examples.inputs.row(row);
                const Examples others = without(examples, row);
                const RidgeSolution refitted = solveRidge(others, kernel, 0.1F, {});
                for (int label = 0; label < 3; ++label) {
                    QVERIFY(near(scoreOf(solution, label, examples.inputs, kernel, point) +
                                     0.1 * solution.coefficients(label, row),
                                 examples.labels[row] == label, 1e-3));
                    QVERIFY(near(solution.heldOut(label, row), scoreOf(refitted, label, others.inputs, kernel, point),
                                 1e-3));
                }
            }
        }
    }

    void lowRankRidgeLeavesRowsOutAndIsExactAtFullRank()
    {
        const Examples examples = examplesOf({.rows = 500, .separation = 1.5});
        const KernelFunction kernel{Kind::Laplacian, 0.3F};
        const MatrixView centres = examples.inputs.view().slice(0, 50);
        const RidgeSolution solution = solveLowRankRidge(examples, centres, kernel, 0.5F, {});
        for (const int row : {3, 490}) {
            const RidgeSolution refitted = solveLowRankRidge(without(examples, row), centres, kernel, 0.5F, {});
            QVERIFY(
                near(solution.heldOut(1, row), scoreOf(refitted, 1, centres, kernel, examples.inputs.row(row)), 1e-3));
        }
        QVERIFY(std::ranges::equal(solveLowRankRidge(examples, examples.inputs, kernel, 0.5F, {}).heldOut.values(),
                                   solveRidge(examples, kernel, 0.5F, {}).heldOut.values(),
                                   [](double a, double b) { return near(a, b, 5e-3); }));
    }

    void ridgeLeavesOutWholeGroups()
    {
        Examples examples = encoded(visits({.rows = 130, .separation = 1.5}, 4));
        examples.facts.groups[0] = 130; // It stands alone.
        const KernelFunction kernel{Kind::Gaussian, 0.3F};
        const MatrixView centres = examples.inputs.view().slice(0, 50);
        const RidgeSolution exact = solveRidge(examples, kernel, 0.1F, {});
        const RidgeSolution lowRank = solveLowRankRidge(examples, centres, kernel, 0.1F, {});
        for (const int row : {0, 7, 130, 519}) {
            std::vector<int> kept = indices(examples.size());
            std::erase_if(kept, [&](int other) { return examples.facts.groups[other] == examples.facts.groups[row]; });
            const Examples others = examples.subset(kept);
            const std::span point = examples.inputs.row(row);
            QVERIFY(near(exact.heldOut(1, row),
                         scoreOf(solveRidge(others, kernel, 0.1F, {}), 1, others.inputs, kernel, point), 3e-3));
            QVERIFY(near(lowRank.heldOut(1, row),
                         scoreOf(solveLowRankRidge(others, centres, kernel, 0.1F, {}), 1, centres, kernel, point),
                         3e-3));
        }
    }

    /// The last 500 rows are the latest, or one large group. The score of the first of them ignores all their labels.
    void ridgeRefitsForTimesAndLargeGroups()
    {
        const KernelFunction kernel{Kind::Gaussian, 0.3F};
        for (const bool byTime : {true, false}) {
            Examples examples = examplesOf({.rows = 700, .separation = 1.5});
            for (int row = 0; row < 700; ++row)
                (byTime ? examples.facts.times : examples.facts.groups).push_back(byTime ? row : std::min(row, 200));
            Examples relabelled = examples;
            std::rotate(relabelled.labels.begin() + 200, relabelled.labels.begin() + 201, relabelled.labels.end());
            const MatrixView centres = examples.inputs.view().slice(0, 50);
            for (const bool isExact : {true, false}) {
                const auto scoreOfRow = [&](const Examples& some) {
                    return (isExact ? solveRidge(some, kernel, 1, {}) : solveLowRankRidge(some, centres, kernel, 1, {}))
                        .heldOut(examples.labels[200], 200);
                };
                QVERIFY(scoreOfRow(examples) > 0);
                QCOMPARE(scoreOfRow(relabelled), scoreOfRow(examples));
            }
        }
    }

    void anIsolatedRowLearnsNothingOfItsOwnLabel()
    {
        const RidgeSolution solution = solveRidge(examplesOf({.features = 30}), {Kind::Gaussian, 50}, 0.3F, {});
        QVERIFY(std::ranges::all_of(solution.heldOut.values(), [](float score) { return score == 0; }));
    }
};

QTEST_GUILESS_MAIN(SolversTest)
#include "solvers_test.moc"
