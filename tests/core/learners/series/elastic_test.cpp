#include "core/learners/series/neighbours.h"
#include "core/support/random.h"
#include "tests/support/fixtures.h"

#include <QTest>

using namespace cawpe;
using namespace cawpe::test;
using Kind = ElasticMeasure::Kind;

namespace {

constexpr std::array Kinds{Kind::Dtw, Kind::WeightedDtw, Kind::Lcss, Kind::Erp, Kind::Msm, Kind::Twe};
constexpr double Far = std::numeric_limits<double>::infinity();

Matrix randomWalks(int rows, int length, std::uint64_t seed)
{
    Rng rng(Seed{seed});
    Matrix walks(rows, length);
    for (int row = 0; row < rows; ++row) {
        double level = 0;
        for (float& point : walks.row(row))
            point = float(level = 0.8 * level + 0.6 * rng.normal());
    }
    return walks;
}

double square(double x)
{
    return x * x;
}

/// The textbook recurrences over a full table, with points numbered from 1.
class Naive {
public:
    Naive(const ElasticMeasure& measure, std::span<const float> first, std::span<const float> second)
        : m(measure), a(first.begin(), first.end()), b(second.begin(), second.end()), length(int(first.size())),
          table(length + 1, std::vector(length + 1, measure.kind == Kind::Lcss ? 0 : Far))
    {
        a.insert(a.begin(), 0);
        b.insert(b.begin(), 0);
    }

    double distance()
    {
        table[0][0] = 0;
        for (int i = 1; i <= std::min(length, m.band) && (m.kind == Kind::Erp || m.kind == Kind::Twe); ++i) {
            table[i][0] = table[i - 1][0] + square(a[i] - (m.kind == Kind::Erp ? m.value : a[i - 1]));
            table[0][i] = table[0][i - 1] + square(b[i] - (m.kind == Kind::Erp ? m.value : b[i - 1]));
        }
        for (int i = 1; i <= length; ++i) {
            for (int j = 1; j <= length; ++j) {
                if (m.kind == Kind::Lcss || std::abs(i - j) <= m.band)
                    table[i][j] = cell(i, j, table[i - 1][j - 1], table[i - 1][j], table[i][j - 1]);
            }
        }
        return m.kind == Kind::Lcss ? length - table[length][length] : table[length][length];
    }

private:
    double weight(int apart) const { return 1 / (1 + std::exp(-m.value * (apart - length / 2.0))); }

    double splitOrMerge(double point, double x, double y) const
    {
        const bool between = std::min(x, y) <= point && point <= std::max(x, y);
        return m.value + (between ? 0 : std::min(std::abs(point - x), std::abs(point - y)));
    }

    double cell(int i, int j, double diagonal, double up, double left) const
    {
        const int apart = std::abs(i - j);
        const double cost = square(a[i] - b[j]);
        switch (m.kind) {
        case Kind::Dtw:
            return cost + std::min({diagonal, up, left});
        case Kind::WeightedDtw:
            return cost * weight(apart) / weight(0) + std::min({diagonal, up, left});
        case Kind::Lcss:
            return apart <= m.band && std::abs(a[i] - b[j]) <= m.value ? diagonal + 1 : std::max(up, left);
        case Kind::Erp:
            return std::min({diagonal + cost, up + square(a[i] - m.value), left + square(b[j] - m.value)});
        case Kind::Msm:
            return std::min({diagonal + std::abs(a[i] - b[j]), up + splitOrMerge(a[i], a[i - 1], b[j]),
                             left + splitOrMerge(b[j], b[j - 1], a[i])});
        case Kind::Twe:
            break;
        }
        return std::min({diagonal + cost + square(a[i - 1] - b[j - 1]) + 2.0 * m.stiffness * apart,
                         up + square(a[i] - a[i - 1]) + m.stiffness + m.value,
                         left + square(b[j] - b[j - 1]) + m.stiffness + m.value});
    }

    ElasticMeasure m;
    std::vector<double> a;
    std::vector<double> b;
    int length;
    std::vector<std::vector<double>> table;
};

/// firsts x seconds, with no cutoff.
Matrix allDistances(const ElasticMeasure& measure, MatrixView firsts, MatrixView seconds)
{
    Matrix distances(firsts.rows(), seconds.rows());
    PairQueue queue(measure, firsts, seconds,
                    [&](const PairQueue::Pair& pair, float distance) { distances(pair.first, pair.second) = distance; },
                    {});
    for (int first = 0; first < firsts.rows(); ++first) {
        for (int second = 0; second < seconds.rows(); ++second)
            queue.add({first, second});
    }
    queue.flush();
    return distances;
}

/// Whether each answer is as near as any, to within rounding, and the first of those that tie exactly.
bool areNearest(const std::vector<int>& found, Matrix distances, bool othersOnly)
{
    for (int row = 0; row < distances.rows(); ++row) {
        if (othersOnly)
            distances(row, row) = NoCutoff;
        const auto best = std::ranges::min_element(distances.row(row));
        const float given = distances(row, found[row]);
        if (given == *best ? found[row] != best - distances.row(row).begin() : given > *best * 1.00001F)
            return false;
    }
    return true;
}

} // namespace

class ElasticTest : public QObject {
    Q_OBJECT

private slots:
    void dtwOfAWorkedExample()
    {
        const Matrix pair = matrixOf({{0, 1, 3, 0, 0}, {0, 0, 1, 2, 0}});
        QCOMPARE(allDistances({Kind::Dtw, 0}, pair, pair)(0, 1), 9.0F); // 0 + 1 + 4 + 4 + 0
        QCOMPARE(allDistances({Kind::Dtw, 1}, pair, pair)(0, 1), 1.0F); // Only 3 against 2 differs.
        const std::vector<std::pair<int, int>> path{{0, 0}, {0, 1}, {1, 2}, {2, 3}, {3, 4}, {4, 4}};
        QVERIFY(warpingPath(pair.row(0), pair.row(1), 1, 1) == path);
    }

    void distancesMatchTheNaiveRecurrences()
    {
        Rng rng(Seed{1});
        for (const Kind kind : Kinds) {
            for (const int length : {1, 2, 3, 4, 5, 7, 16, 17, 37, 50}) {
                const Matrix walks = randomWalks(5, length, rng.next());
                const std::vector<ElasticMeasure> settings = settingsOf(kind, length, 1);
                for (int draw = 0; draw < 4; ++draw) {
                    const ElasticMeasure measure = settings[rng.below(int(settings.size()))];
                    const Matrix distances = allDistances(measure, walks, walks);
                    for (int other = 0; other < walks.rows(); ++other) {
                        const double expected = Naive(measure, walks.row(4), walks.row(other)).distance();
                        QVERIFY2(
                            near(distances(4, other), expected, 1e-4 * expected + 1e-6),
                            qPrintable(QString("kind %1, length %2, band %3").arg(kind).arg(length).arg(measure.band)));
                    }
                }
            }
        }
    }

    void aCutoffChangesOnlyDistancesAboveIt()
    {
        Rng rng(Seed{2});
        const Matrix walks = randomWalks(6, 43, 2);
        for (const Kind kind : Kinds) {
            for (const ElasticMeasure& measure : settingsOf(kind, 43, 1)) {
                const Matrix exact = allDistances(measure, walks, walks);
                bool holds = true;
                const auto check = [&](const PairQueue::Pair& pair, float distance) {
                    const float expected = exact(pair.first, pair.second);
                    holds &= expected <= pair.cutoff ? distance == expected : distance > pair.cutoff;
                };
                PairQueue queue(measure, walks, walks, check, {});
                for (int other = 0; other < walks.rows(); ++other) {
                    queue.add({0, other, exact(0, other) * std::array{0.3F, 0.99F, 1.0F, 1.5F}[rng.below(4)]});
                    if (rng.below(2) == 0)
                        queue.flush();
                }
                queue.flush();
                QVERIFY(holds);
            }
        }
    }

    void prunedSearchMatchesExhaustiveSearch()
    {
        Matrix train = randomWalks(70, 30, 3);
        train.setRows(50, train.view().slice(10, 3)); // Exact ties.
        const Matrix queries = randomWalks(20, 30, 4);
        for (const Kind kind : Kinds) {
            const std::vector<ElasticMeasure> settings = settingsOf(kind, 30, 1);
            for (std::size_t i = 0; i < settings.size(); i += 9) {
                const ElasticMeasure& measure = settings[i];
                QVERIFY(
                    areNearest(nearestRows(measure, train, queries, {}), allDistances(measure, queries, train), false));
                QVERIFY(areNearest(nearestOthers(measure, train, {}, {}), allDistances(measure, train, train), true));
            }
        }
    }

    void theSweepMatchesExhaustiveSearchUnderEverySetting()
    {
        Matrix series = randomWalks(30, 40, 5);
        series.setRows(20, series.view().slice(3, 2));
        series.setRows(25, series.view().slice(3, 1));
        for (const Kind kind : Kinds) {
            const std::vector<ElasticMeasure> settings = settingsOf(kind, 40, 1);
            const std::vector<std::vector<int>> nearest = nearestOthers(settings, series, {}, {});
            for (std::size_t i = 0; i < settings.size(); ++i) {
                // The sweep measures each pair one way round, and the other way may round differently.
                Matrix distances = allDistances(settings[i], series, series);
                for (int row = 0; row < series.rows(); ++row) {
                    for (int earlier = 0; earlier < row; ++earlier)
                        distances(earlier, row) = distances(row, earlier);
                }
                QVERIFY(areNearest(nearest[i], distances, true));
            }
        }
    }

    void searchesLeaveOutGroupsAndLaterRows()
    {
        const Matrix series = randomWalks(30, 24, 7);
        RowFacts facts;
        for (int row = 0; row < 30; ++row) {
            facts.groups.push_back(row % 4);
            facts.times.push_back(row * 7 % 10);
        }
        std::vector<ElasticMeasure> settings = settingsOf(Kind::Dtw, 12, 1);
        for (ElasticMeasure& measure : settings)
            measure.channels = 2;
        const std::vector<std::vector<int>> swept = nearestOthers(settings, series, facts, {});
        for (std::size_t i = 0; i < settings.size(); ++i) {
            const Matrix distances = allDistances(settings[i], series, series);
            std::vector<int> expected(30, NoNeighbour);
            for (int row = 0; row < 30; ++row) {
                for (int other = 0; other < 30; ++other) {
                    const bool isAllowed = other % 4 != row % 4 && facts.times[other] < facts.times[row];
                    if (isAllowed && (expected[row] < 0 || distances(row, other) < distances(row, expected[row])))
                        expected[row] = other;
                }
            }
            QCOMPARE(swept[i], expected);
            QCOMPARE(nearestOthers(settings[i], series, facts, {}), expected);
        }
    }

    void channelsShareOneWarping()
    {
        // The first channels match if the second series lags, and the second channels if it leads.
        const Matrix pair = matrixOf({{0, 3, 0, 0, 0, 0, 2, 0}, {0, 0, 3, 0, 0, 2, 0, 0}});
        QCOMPARE(allDistances({.band = 0, .channels = 2}, pair, pair)(0, 1), 26.0F); // 2 * (9 + 4)
        QCOMPARE(allDistances({.band = 1, .channels = 2}, pair, pair)(0, 1), 8.0F); // The 3s match, and neither 2 does.
        const std::vector<std::pair<int, int>> path{{0, 0}, {0, 1}, {1, 2}, {2, 3}, {3, 3}};
        QVERIFY(warpingPath(pair.row(0), pair.row(1), 1, 2) == path);
        QCOMPARE(allDistances({.kind = Kind::Erp, .band = 1, .channels = 2}, pair, pair)(0, 1), 0.0F);
    }

    void gridsSpanThePublishedRanges()
    {
        for (const Kind kind : Kinds)
            QCOMPARE(settingsOf(kind, 200, 2).size(), 100U);
        QCOMPARE(settingsOf(Kind::Dtw, 200, 2).back().band, 198);
        QCOMPARE(settingsOf(Kind::Dtw, 24, 2).size(), 24U);
        QCOMPARE(settingsOf(Kind::Msm, 200, 2).front().value, 0.01F);
        QCOMPARE(settingsOf(Kind::Msm, 200, 2).back().value, 100.0F);
        QCOMPARE(settingsOf(Kind::Lcss, 200, 2).front().value, 0.4F);
        QVERIFY((settingsOf(Kind::Erp, 200, 2).back() == ElasticMeasure{Kind::Erp, 50, 2}));
    }

    void theWarpingPathCostsTheDistance()
    {
        const Matrix walks = randomWalks(2, 60, 6);
        for (const int band : {0, 3, 60}) {
            double cost = 0;
            for (const auto& [i, j] : warpingPath(walks.row(0), walks.row(1), band, 1)) {
                QVERIFY(std::abs(i - j) <= band);
                cost += square(walks(0, i) - walks(1, j));
            }
            QVERIFY(near(cost, Naive({Kind::Dtw, band}, walks.row(0), walks.row(1)).distance(), 1e-3));
        }
    }
};

QTEST_GUILESS_MAIN(ElasticTest)
#include "elastic_test.moc"
