#include "core/learners/registry.h"
#include "core/learners/series/explanations.h"
#include "core/learners/series/leave_one_out.h"
#include "core/learners/series/series_learners.h"
#include "core/learners/storage/stored_model.h"
#include "core/metrics/metrics.h"
#include "tests/support/fixtures.h"

#include <QTest>

using namespace cawpe;
using namespace cawpe::test;

namespace {

Dataset datasetOf(const std::vector<std::vector<double>>& series, const std::vector<int>& labels)
{
    Dataset data{.classes = {"a", "b"}, .labels = labels, .isSeries = true};
    for (std::size_t t = 0; t < series.front().size(); ++t) {
        std::vector<double> cells;
        for (const std::vector<double>& points : series)
            cells.push_back(points[t]);
        data.features.push_back(Column::numeric("t", cells));
    }
    return data;
}

/// A burst of a slow or a quick wave, at a random time in unit noise.
Dataset bursts(int rows, int length, double height, std::uint64_t seed)
{
    Rng rng(Seed{seed});
    std::vector<std::vector<double>> series(rows, std::vector<double>(length));
    std::vector<int> labels;
    for (std::vector<double>& points : series) {
        const int label = labels.emplace_back(int(labels.size()) % 2);
        std::ranges::generate(points, [&] { return rng.normal(); });
        const int start = rng.below(length / 4);
        for (int t = 0; t < length / 2; ++t)
            points[start + t] += height * std::sin(t * (label == 0 ? 0.4 : 0.9));
    }
    return datasetOf(series, labels);
}

/// The same series, each changed by change(row, point).
Dataset changed(const Dataset& data, const std::function<double(int, double)>& change)
{
    std::vector<ColumnPtr> columns;
    for (const ColumnPtr& column : data.features) {
        std::vector<double> cells(data.rowCount());
        for (int row = 0; row < data.rowCount(); ++row)
            cells[row] = change(row, (*column)[row]);
        columns.push_back(column->withValues(cells));
    }
    return data.withFeatures(columns);
}

/// A channel of loud noise, and then one with quiet bursts.
Dataset loudAndQuiet(int rows, std::uint64_t seed)
{
    Dataset data = changed(bursts(rows, 48, 0, seed + 100), [](int, double point) { return 1000 * point; });
    std::ranges::copy(bursts(rows, 48, 4, seed).features, std::back_inserter(data.features));
    data.channels = 2;
    return data;
}

void addLearnerRows()
{
    QTest::addColumn<QString>("id");
    for (const LearnerSpec& spec : seriesLearners())
        QTest::newRow(qPrintable(spec.id)) << spec.id;
}

} // namespace

class SeriesLearnersTest : public QObject {
    Q_OBJECT

private slots:
    void findsAShapeThatMoves_data() { addLearnerRows(); }
    void findsAShapeThatMoves()
    {
        QFETCH(QString, id);
        QVERIFY(accuracyOn(*fit(id, bursts(40, 48, 4, 1)), bursts(100, 48, 4, 2)) >= 0.93);
    }

    // Few rows and a weak signal are where tuning on the same rows flatters most.
    void ownEstimateIsCloseToTestAccuracy_data() { addLearnerRows(); }
    void ownEstimateIsCloseToTestAccuracy()
    {
        QFETCH(QString, id);
        constexpr int Draws = 12;
        double gap = 0;
        for (int draw = 0; draw < Draws; ++draw) {
            const Dataset train = bursts(40, 32, 1, draw);
            const ModelPtr model = fit(id, train);
            gap +=
                accuracy(train.labels, decisions(model->heldOut())) - accuracyOn(*model, bursts(120, 32, 1, 99 + draw));
        }
        QVERIFY2(gap / Draws < 0.05 && gap / Draws > -0.1, qPrintable(QString::number(gap / Draws)));
    }

    void acceptsEveryShortLength_data() { addLearnerRows(); }
    void acceptsEveryShortLength()
    {
        QFETCH(QString, id);
        for (const int length : {1, 2, 3, 5, 9, 10, 16, 17}) {
            for (const int rows : {2, 3, 7}) {
                const Dataset data = bursts(rows, length, 1, length);
                const ModelPtr model = fit(id, data);
                for (const Matrix& p : {model->predict(Rows(data), {}), model->heldOut()})
                    QVERIFY(near(std::accumulate(p.values().begin(), p.values().end(), 0.0), rows, 1e-4));
            }
        }
    }

    void levelsCountOnlyWhenKept()
    {
        const Dataset train = datasetOf({{1, 2, 4}, {101, 103, 104}}, {0, 1});
        const Dataset query = datasetOf({{110, 120, 140}}, {0});
        QCOMPARE(accuracyOn(*fit("dtw", train), query), 1.0);
        QCOMPARE(accuracyOn(*fit("dtw:levels=on", train), query), 0.0);
    }

    void levelsAreKeptWhenTheyTellTheClasses()
    {
        const auto raised = [](int row, double point) { return point + 5 * (row % 2); };
        const auto shifted = [](int row, double point) { return point * (1 + row / 2 % 5) + 100 * (row / 2 % 7); };
        for (const char* recipe : {"minirocket", "quant", "dtw"}) {
            QVERIFY(accuracyOn(*fit(recipe, changed(bursts(30, 40, 0, 1), raised)),
                               changed(bursts(60, 40, 0, 2), raised)) >= 0.95);
            const Dataset shapes = changed(bursts(28, 40, 4, 1), shifted);
            QVERIFY(fit(recipe, shapes)->heldOut() == fit(recipe + QString(":levels=off"), shapes)->heldOut());
        }
    }

    void aLoudChannelDoesNotDrownAQuietOne_data() { addLearnerRows(); }
    void aLoudChannelDoesNotDrownAQuietOne()
    {
        QFETCH(QString, id);
        const Dataset train = loudAndQuiet(40, 1);
        const Dataset test = loudAndQuiet(100, 2);
        for (const QString& recipe : {id + ":levels=off", id + ":levels=on"}) {
            const ModelPtr model = fit(recipe, train);
            QVERIFY2(accuracyOn(*model, test) >= 0.85, qPrintable(recipe));
            QVERIFY(readModel(writeModel(*model).value(), train)->predict(Rows(test), {}) ==
                    model->predict(Rows(test), {}));
        }
    }

    void shownShapeletsAreNoNearCopies()
    {
        const Dataset data = bursts(40, 64, 12, 1);
        const std::vector<PlacedShapelet> shown = bestShapelets(Rows(data), 3, Seed{1}, {});
        QVERIFY(shown.size() >= 4);
        for (const PlacedShapelet& one : shown) {
            for (const PlacedShapelet& wider : shown) {
                const int width = int(one.points.size());
                if (&one == &wider || std::ssize(wider.points) < width || std::ssize(wider.points) > 2 * width)
                    continue;
                Shapelet piece{.points = one.points};
                zNormalise(piece.points);
                QVERIFY(shapeletDistances({&piece, 1}, matrixOf({wider.points}), 1, {})(0, 0) > 0.25);
            }
        }
    }

    void gapsAreBridgedAndExtremesScaled()
    {
        const Dataset data = datasetOf(
            {{Missing, 1, Missing, 5, Missing}, {-1e308, -1e308, 0, 1e308, 1e308}, std::vector(5, 0.1)}, {0, 0, 1});
        const Matrix read = SeriesReader(Rows(data), Levels::Removed, {}).read(Rows(data));
        // Over all 15 points, the mean is 0 and the mean square 4e616 / 15.
        QVERIFY(near(SeriesReader(Rows(data), Levels::Kept, {}).read(Rows(data))(1, 4), std::sqrt(15.0) / 2));
        const double unit = std::sqrt(5.0) / 2;
        for (int t = 0; t < 5; ++t) {
            QVERIFY(near(read(0, t), std::clamp(t - 2, -1, 1) * unit) && near(read(1, t), read(0, t)));
            QCOMPARE(read(2, t), 0.0F);
        }
    }

    void aFixedWindowIsObeyed()
    {
        const Dataset train = datasetOf({{0, 0, 0, 0, 0, 9, 0, 0}, {0, 9, 5, 0, 0, 0, 0, 0}}, {0, 1});
        const Dataset query = datasetOf({{0, 9, 0, 0, 0, 0, 0, 0}}, {0});
        QCOMPARE(accuracyOn(*fit("dtw:tune=off:window=0.5", train), query), 1.0);
        QCOMPARE(accuracyOn(*fit("dtw:tune=off:window=0.4", train), query), 0.0);
    }

    void aRowHasNoSayInItsOwnSetting()
    {
        for (const int label : {0, 1}) {
            LeaveOneOutResults trials({0, 0, 1, 1, 1, label}, {});
            trials.add({1, 0, 3, 2, 0, 0});
            trials.add({1, 0, 3, 0, 5, 4}); // Rows 4 and 5 answer each other.
            QCOMPARE(trials.best(), label);
            QCOMPARE(trials.best(5), 0);
            QCOMPARE(trials.accuracy(1, 5), 0.75);
        }
    }

    void budgetsStillLearn()
    {
        const Dataset many = bursts(1100, 16, 4, 3);
        QVERIFY(accuracy(many.labels, decisions(fit("dtw", many)->heldOut())) > 0.95);
        for (const QString recipe : {"elastic-ensemble:work=0.01", "boss:work=0.01", "shapelet-transform:work=0.01"})
            QVERIFY(accuracyOn(*fit(recipe, bursts(20, 150, 4, 4)), bursts(40, 150, 4, 5)) >= 0.9);
    }

    void overlongSeriesAreRefused()
    {
        QVERIFY_THROWS_EXCEPTION(InputError, fit("quant", bursts(2, MostSeriesPoints + 1, 1, 1)));
    }
};

QTEST_GUILESS_MAIN(SeriesLearnersTest)
#include "series_learners_test.moc"
