#include "core/learners/numeric/encoder.h"
#include "tests/support/fixtures.h"

#include <QTest>

using namespace cawpe;
using namespace cawpe::test;

namespace {

using Cells = std::vector<double>;

} // namespace

class EncoderTest : public QObject {
    Q_OBJECT

private slots:
    void encoderImputesAndScalesFromTrainingRows()
    {
        Dataset data = fromColumns({{1, 3, Missing, 8, 15}, {2, 2, 2, 2, 9}}, {0, 1, 0, 1, 0});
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
            const Dataset data = fromColumns(columns, blobs({.rows = 20, .classes = 2}).labels);
            return Encoder(Rows(data), Scaling::MinMax, {}).encode(Rows(data), {});
        };
        const Matrix marked = encoded({column(2)});
        QVERIFY(marked.cols() == 2 && marked(0, 1) == 1 && marked(19, 1) == 0);
        QCOMPARE(encoded({column(3)}).cols(), 1);
        QCOMPARE(encoded({column(2), column(3), column(3)}).cols(), 3);
    }

    void encoderRanksByTrainingRows()
    {
        const Dataset data =
            fromColumns({{-1.7e308, 5, 5, 1.7e308, 0.85e308, 1.79e308, Missing}}, {0, 1, 0, 1, 0, 1, 0});
        const double step = std::sqrt(2); // The ranks 1, 2.5, 2.5 and 4, standardised.
        QVERIFY(nearAll(Encoder(Rows(data, indices(4)), Scaling::Rank, {}).encode(Rows(data), {}).values(),
                        {-step, 0, 0, step, step / 2, step, 0}));
    }

    void encoderTakesExtremeNumbers()
    {
        const Dataset data =
            fromColumns({{-1.7e308, 1.7e308, Missing}, {0, 1e-300, 1e300}, {1e15, 1e15 + 2, 1e15 + 1}}, {0, 1, 0});
        const Matrix inputs = Encoder(Rows(data, {0, 1}), Scaling::Standard, {}).encode(Rows(data), {});
        QVERIFY(nearAll(inputs.values(), {-1, -1, -1, 1, 1, 1, 0, Encoder::Limit, 0}));
    }
};

QTEST_GUILESS_MAIN(EncoderTest)
#include "encoder_test.moc"
