#include "core/kernels/backpropagation.h"
#include "core/kernels/exponentials.h"
#include "core/kernels/selection.h"
#include "core/learners/numeric/algebra.h"
#include "core/support/random.h"
#include "tests/support/fixtures.h"

#include <QTest>

using namespace cawpe;
using namespace cawpe::test;

namespace {

Matrix randomMatrix(int rows, int cols, Rng& rng)
{
    Matrix matrix(rows, cols);
    for (float& value : matrix.values())
        value = float(rng.uniform(-1, 1));
    return matrix;
}

double cell(Block matrix, int row, int col)
{
    return *matrix.part(row, col, 1, 1).data;
}

/// A block inside a larger matrix, which `storage` keeps, laid out either way.
Block randomBlock(int rows, int cols, Matrix& storage, Rng& rng)
{
    const bool byColumn = rng.below(2) == 1;
    storage = byColumn ? randomMatrix(cols + 2, rows + 3, rng) : randomMatrix(rows + 3, cols + 2, rng);
    return (byColumn ? block(storage).transposed() : block(storage)).part(3, 2, rows, cols);
}

/// Checks every cell of the result, and that the cells around it are untouched.
template <typename Kernel, typename Term>
bool matchesPlainSums(Kernel kernel, Term term, double kept)
{
    Rng rng(Seed{1});
    const std::vector sizes{0, 1, 2, 7, 16, 17, 33, 50};
    for (int trial = 0; trial < 120; ++trial) {
        const int rows = trial == 0 ? 530 : sizes[rng.below(8)];
        const int cols = sizes[rng.below(8)];
        const int depth = trial % 4 == 1 ? 331 : sizes[rng.below(8)];
        Matrix left;
        Matrix right;
        const Block a = randomBlock(rows, depth, left, rng);
        const Block b = randomBlock(depth, cols, right, rng);
        const Matrix before = randomMatrix(rows + 1, cols + 1, rng);
        Matrix after = before;
        kernel(a, b, target(after));
        for (int i = 0; i <= rows; ++i) {
            for (int j = 0; j <= cols; ++j) {
                const bool inside = i < rows && j < cols;
                double expected = before(i, j) * (inside ? kept : 1);
                for (int k = 0; inside && k < depth; ++k)
                    expected += term(cell(a, i, k), cell(b, k, j));
                if (!near(after(i, j), expected, 2e-6 * depth))
                    return false;
            }
        }
    }
    return true;
}

/// The squared error of a sigmoid network, in plain arithmetic.
double squaredError(const std::vector<Matrix>& weights, const std::vector<int>& sizes, MatrixView cases,
                    const std::vector<int>& labels)
{
    double error = 0;
    for (int row = 0; row < cases.rows(); ++row) {
        std::vector<double> values(cases.row(row).begin(), cases.row(row).end());
        for (std::size_t layer = 0; layer < weights.size(); ++layer) {
            values.push_back(1);
            std::vector<double> next(sizes[layer + 1]);
            for (int unit = 0; unit < int(next.size()); ++unit) {
                for (int input = 0; input < int(values.size()); ++input)
                    next[unit] += values[input] * weights[layer](input, unit);
                next[unit] = 1 / (1 + std::exp(-next[unit])) - 0.5;
            }
            values = next;
        }
        for (int unit = 0; unit < int(values.size()); ++unit)
            error += std::pow(values[unit] + 0.5 - (unit == labels[row]), 2) / 2;
    }
    return error;
}

} // namespace

/// CTest runs this once for each build of the kernels, by hiding instructions from the loader.
class KernelsTest : public QObject {
    Q_OBJECT

private slots:
    void loaderTakesTheBestBuild()
    {
        QString expected = "plain";
#if defined(__x86_64__) && defined(__GLIBC__)
        const QString hidden = qEnvironmentVariable("GLIBC_TUNABLES");
        if (__builtin_cpu_supports("avx2") && !hidden.contains("-AVX2"))
            expected = __builtin_cpu_supports("avx512vl") && !hidden.contains("-AVX512F") ? "AVX-512" : "AVX2";
#endif
        QCOMPARE(kernels::vectorPath(), expected);
        QVERIFY(runCawpe({"--version"}).out.contains("(" + expected + " kernels)"));
    }

    void sparseProductsMatchPlainSums()
    {
        Rng rng(Seed{2});
        for (const int depth : {1, 7, 64, 65, 200}) {
            Matrix a = randomMatrix(5, depth, rng);
            for (int row = 0; row < a.rows(); ++row) // From no zeros to nothing else.
                std::ranges::replace_if(
                    a.row(row), [row](float value) { return 4 * std::abs(value) <= float(row); }, 0.0F);
            const Matrix b = randomMatrix(depth, kernels::SparseStripCols, rng);
            Matrix c = randomMatrix(a.rows(), b.cols(), rng);
            kernels::multiplySparse(block(a), block(b), target(c));
            for (int i = 0; i < c.rows(); ++i) {
                for (int j = 0; j < c.cols(); ++j) {
                    double expected = 0;
                    for (int k = 0; k < depth; ++k)
                        expected += double(a(i, k)) * b(k, j);
                    QVERIFY(near(c(i, j), expected, 2e-6 * depth));
                }
            }
        }
    }

    void productsMatchPlainSums()
    {
        const auto storing = [](Store store) {
            return [store](Block a, Block b, Target c) { kernels::multiply(a, b, c, store); };
        };
        QVERIFY(matchesPlainSums(storing(Store::Replace), std::multiplies(), 0));
        QVERIFY(matchesPlainSums(storing(Store::Add), std::multiplies(), 1));
        QVERIFY(matchesPlainSums(
            storing(Store::Subtract), [](double a, double b) { return -a * b; }, 1));
    }

    void distancesMatchPlainSums()
    {
        QVERIFY(matchesPlainSums(
            kernels::squaredDistances, [](double a, double b) { return (a - b) * (a - b); }, 0));
        QVERIFY(matchesPlainSums(
            kernels::absoluteDistances, [](double a, double b) { return std::abs(a - b); }, 0));
    }

    void aProductInPiecesIsWhole()
    {
        Rng rng(Seed{2});
        const Matrix a = randomMatrix(270, 1700, rng);
        const Matrix b = randomMatrix(130, 1700, rng);
        const Matrix c = product(block(a), block(transposed(b, {})), {});
        for (const auto& [i, j] : {std::pair{0, 0}, {255, 95}, {256, 96}, {269, 129}})
            QVERIFY(near(c(i, j), std::inner_product(a.row(i).begin(), a.row(i).end(), b.row(j).begin(), 0.0), 1e-3));
    }

    void exponentialsAreAccurateAndNeverDenormal()
    {
        std::vector<float> values;
        for (int i = -300; i <= 300; ++i)
            values.push_back(float(i) / 8);
        std::vector<float> powers = values;
        kernels::exponentiate(powers.data(), std::ssize(powers) - 1, 2);
        QCOMPARE(powers.back(), values.back());
        for (std::size_t i = 0; i + 1 < values.size(); ++i)
            QVERIFY(2 * values[i] < -34.5 ? powers[i] == 0 : near(powers[i] / std::exp(2.0 * values[i]), 1, 5e-7));
    }

    void softmaxGivesLossAndGradient()
    {
        Matrix scores = matrixOf({{0, 1000, 0}, {std::log(3.0F), 0, 0}});
        const std::vector labels{0, 1, 1};
        QVERIFY(near(kernels::softmaxResiduals(target(scores), 2, 3, labels.data()), std::log(8) + 1000, 1e-3));
        const std::vector<double> expected{-0.75, 1, 0.5, 0.75, -1, -0.5};
        for (int i = 0; i < 6; ++i)
            QVERIFY(near(scores.values()[i], expected[i]));
    }

    void selectionFindsTheSmallest()
    {
        Rng rng(Seed{3});
        for (int trial = 0; trial < 60; ++trial) {
            const int count = 1 + rng.below(trial % 2 == 0 ? 40 : 900);
            const int wanted = 1 + rng.below(std::min(count, kernels::MostToBound));
            std::vector values(kernels::padded(count), std::numeric_limits<float>::infinity());
            std::generate_n(values.begin(), count, [&] { return float(rng.below(trial % 3 == 0 ? 4 : 100000)); });
            const float bound = kernels::boundOfSmallest(values.data(), count, wanted);
            std::vector<int> expected = indices(count);
            std::erase_if(expected, [&](int i) { return values[i] > bound; });
            QVERIFY(int(expected.size()) >= wanted && std::isfinite(bound));
            std::vector<int> found(values.size() + kernels::Padding);
            found.resize(kernels::positionsAtMost(values.data(), count, bound, found.data()));
            QCOMPARE(found, expected);
            std::vector<int> ranks(values.size());
            kernels::countSmaller(values.data(), count, ranks.data());
            for (const int i : {0, count / 2, count - 1})
                QCOMPARE(ranks[i], std::ranges::count_if(values, [&](float value) { return value < values[i]; }));
        }
    }

    void backpropagationFollowsTheGradient()
    {
        Rng rng(Seed{4});
        const std::vector sizes{5, 19, 18, 3};
        const Matrix cases = randomMatrix(11, sizes[0], rng);
        const std::vector labels{0, 1, 2, 2, 1, 0, 0, 1, 2, 1, 1};
        std::vector<Matrix> weights;
        for (int l = 0; l < 3; ++l)
            weights.push_back(
                copyOf(block(randomMatrix(sizes[l] + 1, sizes[l + 1], rng)), kernels::padded(sizes[l + 1]), {}));
        std::vector<Matrix> moved = weights;
        std::vector<Matrix> steps = weights;
        std::vector<Matrix> room(9, Matrix(32, 32));
        std::vector<kernels::SigmoidLayer> layers;
        for (int l = 0; l < 3; ++l)
            layers.push_back({sizes[l], sizes[l + 1], moved[l].data(), steps[l].data(), room[3 * l].data(),
                              room[3 * l + 1].data(), room[3 * l + 2].data()});
        kernels::backpropagate(layers.data(), 3, block(cases), labels.data(), {0.5F, 0.25F});
        for (int l = 0; l < 3; ++l) {
            for (const int input : {0, sizes[l] - 1, sizes[l]}) {
                const int unit = rng.below(sizes[l + 1]);
                const auto errorAt = [&](float shift) {
                    std::vector<Matrix> shifted = weights;
                    shifted[l](input, unit) += shift;
                    return squaredError(shifted, sizes, cases, labels);
                };
                const double slope = (errorAt(0x1p-7F) - errorAt(-0x1p-7F)) * 64;
                QVERIFY(near(moved[l](input, unit), 1.25 * weights[l](input, unit) - 0.5 * slope, 1e-5));
            }
        }
    }
};

QTEST_GUILESS_MAIN(KernelsTest)
#include "kernels_test.moc"
