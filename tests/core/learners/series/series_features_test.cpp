#include "core/learners/series/interval_features.h"
#include "core/learners/series/quantile_features.h"
#include "core/learners/series/ridge.h"
#include "core/learners/series/shapelets.h"
#include "core/learners/series/spectrum.h"
#include "core/learners/series/wide_forest.h"
#include "core/learners/series/word_bags.h"
#include "core/metrics/metrics.h"
#include "tests/support/fixtures.h"

#include <Eigen/Dense>
#include <QTest>

#include <complex>

using namespace cawpe;
using namespace cawpe::test;

namespace {

Matrix noise(int rows, int cols, std::uint64_t seed)
{
    Rng rng(Seed{seed});
    Matrix values(rows, cols);
    std::ranges::generate(values.values(), [&] { return float(rng.normal()); });
    return values;
}

Eigen::VectorXd vectorOf(std::span<const float> values)
{
    return Eigen::Map<const Eigen::VectorXf>(values.data(), Eigen::Index(values.size())).cast<double>();
}

Eigen::VectorXd centred(std::span<const float> values)
{
    return vectorOf(values).array() - vectorOf(values).mean();
}

double deviation(std::span<const float> values)
{
    return centred(values).norm() / std::sqrt(values.size());
}

Eigen::VectorXd standardised(std::span<const float> values)
{
    return centred(values) * (deviation(values) > 1e-4 ? 1 / deviation(values) : 0);
}

std::complex<double> fourier(std::span<const float> values, int frequency, int period)
{
    std::complex<double> sum;
    for (std::size_t t = 0; t < values.size(); ++t)
        sum += double(values[t]) * std::polar(1.0, -2 * std::numbers::pi * frequency * double(t) / period);
    return sum;
}

std::map<Word, int> naiveBag(const std::vector<Word>& words, int letters)
{
    std::map<Word, int> bag;
    const int dropped = 32 - 2 * letters;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (i == 0 || words[i] >> dropped != words[i - 1] >> dropped)
            ++bag[words[i] >> dropped];
    }
    return bag;
}

int naiveNearest(const std::map<Word, int>& query, std::vector<std::map<Word, int>> bags, int skipped)
{
    std::vector<int> distances;
    for (std::map<Word, int>& bag : bags) {
        distances.push_back(int(distances.size()) == skipped ? 1000000 : 0);
        for (const auto& [word, count] : query)
            distances.back() += (count - bag[word]) * (count - bag[word]);
    }
    return int(std::ranges::min_element(distances) - distances.begin());
}

} // namespace

class SeriesFeaturesTest : public QObject {
    Q_OBJECT

private slots:
    void sortsEveryLength()
    {
        for (int length = 1; length < 80; ++length) {
            Matrix series = noise(19, length, length);
            Matrix sorted(length, 19);
            kernels::sortedValues(block(series), target(sorted));
            for (int row = 0; row < 19; ++row)
                std::ranges::sort(series.row(row));
            QVERIFY(transposed(sorted, {}) == series);
        }
    }

    void rocketSharesCountAPlainConvolution()
    {
        const Matrix series = noise(18, 40, 1);
        const std::array<kernels::RocketKernel, 2> both{{{{0, 4, 7}, true}, {{2, 3, 8}, false}}};
        const Matrix biases = noise(2, 5, 2);
        Matrix shares(10, 18);
        kernels::sharesAbove(block(series), 3, both.data(), 2, biases.data(), 5, false, target(shares));
        Matrix extended(14, 18);
        kernels::sharesAbove(block(series), 3, both.data(), 2, biases.data(), 5, true, target(extended));
        for (int feature = 0; feature < 10; ++feature) {
            const kernels::RocketKernel& kernel = both[feature / 5];
            const int margin = kernel.padded ? 0 : 12;
            int above = 0;
            std::vector<double> outputs;
            for (int t = margin; t < 40 - margin; ++t) {
                double output = 0;
                for (int tap = 0; tap < 9; ++tap) {
                    if (const int time = t + 3 * (tap - 4); time >= 0 && time < 40)
                        output += (std::ranges::count(kernel.taps, tap) ? 2 : -1) * series(17, time);
                }
                outputs.push_back(output / 3);
                above += output / 3 > biases.values()[feature];
            }
            QVERIFY(near(shares(feature, 17), above / (40.0 - 2 * margin)));
            const int first = feature / 5 * 7;
            QCOMPARE(extended(first + feature % 5, 17), shares(feature, 17));
            QVERIFY(near(extended(first + 5, 17), std::ranges::min(outputs), 1e-5));
            QVERIFY(near(extended(first + 6, 17), std::ranges::max(outputs), 1e-5));
        }
    }

    void shapeletDistancesMatchAPlainSearch()
    {
        Matrix series = noise(20, 45, 3);
        std::fill_n(series.row(1).begin(), 30, 2.5F);
        std::vector<Shapelet> shapelets;
        for (const auto& [row, width] : {std::pair{0, 3}, {2, 9}, {1, 9}, {3, 38}}) {
            shapelets.push_back({row, 5, {&series(row, 5), &series(row, 5) + width}});
            zNormalise(shapelets.back().points);
        }
        const Matrix distances = shapeletDistances(shapelets, series, 1, {});
        for (int s = 0; s < distances.rows(); ++s) {
            const int width = shapelets[s].width();
            for (int row = 0; row < series.rows(); ++row) {
                double least = 9;
                for (int start = 0; start + width <= 45; ++start) {
                    const Eigen::VectorXd window = standardised(series.row(row).subspan(start, width));
                    least = std::min(least, (window - vectorOf(shapelets[s].points)).squaredNorm() / width);
                }
                QVERIFY(near(distances(s, row), least, 1e-4));
            }
        }
        QCOMPARE(bestMatch(shapelets[1], series.row(2)), 5);
    }

    void theBestShapeletHoldsThePlantedShape()
    {
        SeriesSet set{noise(20, 50, 4), {}, 2};
        for (int row = 0; row < 20; ++row) {
            set.labels.push_back(row % 2);
            for (int t = 0; t < 10 && row % 2 == 1; ++t)
                set.series(row, 2 * row + t) += 20 * std::sin(float(t));
        }
        const ShapeletSearch search(set, 1000, Seed{1}, {});
        const std::vector<ShapeletSearch::Ranked> best = search.best(indices(16), 3, {});
        QCOMPARE(best.size(), 6U);
        QVERIFY(near(best.front().gain, 1));
        const Shapelet& shapelet = search.candidates()[best.front().index];
        QVERIFY(shapelet.row % 2 == 1 && shapelet.start < 2 * shapelet.row + 10 &&
                shapelet.start + shapelet.width() > 2 * shapelet.row);
        QVERIFY(std::ranges::all_of(best, [&](const auto& kept) { return search.candidates()[kept.index].row < 16; }));
    }

    void spectralFeaturesMatchTheirDefinitions()
    {
        const Matrix series = noise(17, 60, 5);
        const Matrix features = SpectralFeatures(series).of(std::array{TimeSpan{7, 41}});
        QCOMPARE(features.rows(), 10 + 10 + 33);
        const auto piece = series.row(16).subspan(7, 41);
        const Eigen::VectorXd x = centred(piece);
        const auto correlation = [&](Eigen::Index lag) { return x.head(41 - lag).dot(x.tail(41 - lag)) / x.dot(x); };
        for (int lag = 1; lag <= 10; ++lag) {
            const double pearson =
                centred(piece.first(41 - lag)).normalized().dot(centred(piece.last(41 - lag)).normalized());
            QVERIFY(near(features(lag - 1, 16), pearson, 1e-5));
            const Eigen::MatrixXd toeplitz =
                Eigen::MatrixXd::NullaryExpr(lag, lag, [&](auto i, auto j) { return correlation(std::abs(i - j)); });
            const Eigen::VectorXd wanted =
                Eigen::VectorXd::NullaryExpr(lag, [&](auto i) { return correlation(i + 1); });
            QVERIFY(near(features(9 + lag, 16), toeplitz.llt().solve(wanted).eval()[lag - 1], 1e-4));
        }
        for (int frequency = 0; frequency <= 32; ++frequency)
            QVERIFY(near(features(20 + frequency, 16), std::abs(fourier(piece, frequency, 64)), 1e-4));
    }

    void summariesOfAWorkedExample()
    {
        const Matrix features = SummaryFeatures(matrixOf({{9, 1, 2, 2, 7, 9}})).of(std::array{TimeSpan{1, 4}});
        QVERIFY(near(features(0, 0), 3));
        QVERIFY(near(features(1, 0), std::sqrt(5.5)));
        QVERIFY(near(features(2, 0), 1.8));
    }

    void quantilesOfAWorkedExample()
    {
        const Matrix features = quantileFeatures(matrixOf({{5, 0, 9, 1, 2, 3, 16, 4, 8, 12}}), 1, {});
        // The whole: its least, its median less its mean and its greatest. Then the first half: least, and greatest
        // less the mean.
        const std::array expected{0.0, 4.5 - 6, 16.0, 0.0, 9 - 3.4};
        for (int feature = 0; feature < 5; ++feature)
            QVERIFY(near(features(feature, 0), expected[feature], 1e-5));
    }

    void slidingCoefficientsAreFourierCoefficients()
    {
        const Matrix series = noise(3, 90, 6);
        for (const bool isCentred : {false, true}) {
            const auto all = Speller(series, 21, isCentred, {}).coefficients(series.row(2));
            QCOMPARE(all.size(), 70U);
            const auto window = series.row(2).subspan(69, 21);
            for (int k = 0; k < 8; ++k) {
                const std::complex<double> expected = fourier(window, k + isCentred, 21) / deviation(window);
                QVERIFY(near(all[69][2 * k], expected.real(), 1e-4) && near(all[69][2 * k + 1], expected.imag(), 1e-4));
            }
        }
    }

    void indexedBagsFindWhatPlainBagsFind()
    {
        Matrix series = noise(25, 80, 7);
        for (int row = 0; row < series.rows(); ++row) {
            for (int t = 0; t < 80; ++t)
                series(row, t) = 0.02F * series(row, t) + std::sin(float(t * (20 + row % 7)) / 200);
        }
        const MatrixView train = series.view().slice(0, 24);
        const Speller speller(train, 20, true, {});
        for (const int letters : {3, 8, 16}) {
            std::vector<std::map<Word, int>> plain;
            for (int row = 0; row < 24; ++row)
                plain.push_back(naiveBag(speller.words(train.row(row)), letters));
            const WordBags bags(sortedOccurrences(speller, train, {}), 24, letters);
            const std::vector<int> others = bags.nearestOthers({}, {});
            for (int row = 0; row < 24; ++row)
                QCOMPARE(others[row], naiveNearest(plain[row], plain, row));
            const std::vector<Word> query = speller.words(series.row(24));
            QCOMPARE(bags.nearest(query), naiveNearest(naiveBag(query, letters), plain, -1));
        }
    }

    void ridgeMatchesAPlainSolveAndItsRefits_data()
    {
        QTest::addColumn<int>("groups");
        QTest::newRow("rows alone") << 110;
        QTest::newRow("groups") << 13;
    }

    void ridgeMatchesAPlainSolveAndItsRefits()
    {
        QFETCH(int, groups);
        constexpr int Rows = 110;
        Matrix features = noise(12, Rows, 8);
        std::vector<int> labels;
        for (int row = 0; row < Rows; ++row)
            features(0, row) += 3 + 2.0F * float(labels.emplace_back(row % 3 == 0));
        RowFacts facts;
        for (int row = 0; row < Rows; ++row)
            facts.groups.push_back(row % groups);
        const RidgeFit fit = fitRidge([&](std::span<const int>) { return features; }, labels, facts, 2, {}, {});

        Eigen::MatrixXd x = Eigen::MatrixXd::Ones(Rows, 13);
        for (int feature = 0; feature < 12; ++feature)
            x.col(feature) = centred(features.row(feature)).normalized();
        const Eigen::VectorXd y = Eigen::VectorXd::NullaryExpr(Rows, [&](auto row) { return 2.0 * labels[row] - 1; });
        Eigen::VectorXd bestHeldOut = -y;
        Eigen::VectorXd bestFitted;
        for (int step = 0; step < 10; ++step) {
            Eigen::MatrixXd normal = x.transpose() * x;
            normal.diagonal().head(12).array() += std::pow(10, step / 1.5 - 3);
            const Eigen::VectorXd moments = x.transpose() * y;
            const Eigen::VectorXd heldOut = Eigen::VectorXd::NullaryExpr(Rows, [&](auto row) {
                Eigen::MatrixXd others = normal;
                Eigen::VectorXd otherMoments = moments;
                for (auto own = row % groups; own < Rows; own += groups) {
                    others -= x.row(own).transpose() * x.row(own);
                    otherMoments -= x.row(own).transpose() * y[own];
                }
                return x.row(row).dot(others.llt().solve(otherMoments));
            });
            if ((heldOut - y).norm() < (bestHeldOut - y).norm()) {
                bestHeldOut = heldOut;
                bestFitted = x * normal.llt().solve(moments);
            }
        }
        // The log-odds are the scores times one fitted factor.
        const Matrix fitted = fit.ridge.probabilities(features);
        const auto logOdds = [](const Matrix& p, int row) { return std::log(p(row, 1) / p(row, 0)); };
        const double factor = logOdds(fitted, 1) / bestFitted[1];
        QVERIFY(factor > 1);
        for (int row = 0; row < Rows; ++row) {
            QVERIFY(near(logOdds(fitted, row) / factor, bestFitted[row], 2e-3));
            QVERIFY(near(logOdds(fit.heldOut, row) / factor, bestHeldOut[row], 2e-3));
        }
    }

    void ridgeInPartsIsCalibrated()
    {
        // Two unit Gaussians 2 apart: the best accuracy is 84.1%, and the true log-odds are 2x.
        Matrix x = noise(1, 3100, 9);
        std::vector<int> labels;
        for (int row = 0; row < x.cols(); ++row)
            x(0, row) += 2.0F * float(labels.emplace_back(row % 2)) - 1;
        const Matrix byRow = transposed(x, {});
        const RidgeFit fit = fitRidge([&](std::span<const int> rows) { return transposed(pickRows(byRow, rows), {}); },
                                      labels, {}, 2, {}, {});
        QVERIFY(near(accuracy(labels, decisions(fit.heldOut)), 0.841, 0.02));
        QVERIFY(near(fit.ridge.probabilities(matrixOf({{0.5F}}))(0, 1), 1 / (1 + std::exp(-1.0)), 0.03));
    }

    void wideTreesFitTheirRowsAndFindTheOneUsefulFeature()
    {
        Matrix features(200, 60, 1);
        std::vector<int> labels;
        for (int row = 0; row < 60; ++row)
            features(137, row) = float(labels.emplace_back(row % 3)) + float(row) / 600;
        const ClassTree tree = WideTreeGrower(features, labels, 3, Seed{1}, {}).grow(indices(60), Seed{2}, {});
        QCOMPARE(tree.shape().test(0).feature, 137);
        QCOMPARE(decisions(treeVotes(std::span(&tree, 1), features, 3, {})), labels);
    }
};

QTEST_GUILESS_MAIN(SeriesFeaturesTest)
#include "series_features_test.moc"
