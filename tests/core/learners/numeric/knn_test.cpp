#include "core/data/splitter.h"
#include "core/learners/description.h"
#include "tests/support/fixtures.h"

#include <QTest>

using namespace cawpe;
using namespace cawpe::test;

namespace {

using Cells = std::vector<double>;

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
    return fromColumns(columns, labels);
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

class KnnTest : public QObject {
    Q_OBJECT

private slots:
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
        QVERIFY(near(accuracyOn(*fit("knn:exhaustive=off", Rows(train)), test),
                     accuracyOn(*fit("knn", Rows(train)), test), 0.01));
    }

    void knnCanLeaveFeaturesUnscaled()
    {
        const Dataset data = fromColumns({{0, 100, 60}, {0, 1, 0}}, {0, 1, 0});
        QCOMPARE(decisions(fit("knn:k=1", Rows(data, {0, 1}))->predict(Rows(data, {2}), {})), std::vector{0});
        QCOMPARE(decisions(fit("knn:k=1:scaling=none", Rows(data, {0, 1}))->predict(Rows(data, {2}), {})),
                 std::vector{1});
    }

    void knnNamesItsVotersAndItsChoice()
    {
        const Dataset data = fromColumns({{0, 1, 2, 8, 9, 10, 7}}, {0, 0, 0, 1, 1, 1, 1});
        const DescriptionRequest request{.train = Rows(data, indices(6)), .heldOut = Rows(data, {6})};
        const ModelDescription fixed = describeModel(*fit("knn:k=2", request.train), request);
        QVERIFY(fixed.chosen.isEmpty() && fixed.neighbours.size() == 2);
        QVERIFY(fixed.neighbours[0].position == 3 && near(fixed.neighbours[0].distance, 0.1));
        QVERIFY(fixed.neighbours[1].position == 4 && near(fixed.neighbours[1].distance, 0.2));
        QCOMPARE(describeModel(*fit("knn", request.train), request).chosen.value("k"), "1");
        const ModelDescription tuned = describeModel(*fit("tuned:base=knn:base.k=2", request.train), request);
        QVERIFY(tuned.chosen.contains("scaling") && !tuned.chosen.contains("k") && !tuned.neighbours.empty());
    }
};

QTEST_GUILESS_MAIN(KnnTest)
#include "knn_test.moc"
