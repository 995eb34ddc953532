#include "core/learners/category_coder.h"
#include "core/learners/registry.h"
#include "core/learners/storage/stored_model.h"
#include "core/metrics/metrics.h"
#include "tests/support/fixtures.h"

#include <QTest>

using namespace cawpe;
using namespace cawpe::test;

namespace {

ColumnPtr categories(int count, std::vector<double> codes)
{
    QStringList names;
    for (int category = 0; category < count; ++category)
        names << QString::number(category);
    return Column::categorical("town", names, std::move(codes));
}

/// One column of random categories. With the chance `signal` a row's class is its category's, and otherwise random.
Dataset towns(int rows, int count, int classes, double signal, std::uint64_t seed = 1)
{
    Dataset data = blobs({.rows = rows, .classes = classes, .features = 1, .separation = 0, .seed = seed});
    Rng rng(Seed{seed}.named("towns"));
    std::vector<double> codes;
    for (int& label : data.labels) {
        const int code = rng.below(count);
        codes.push_back(code);
        label = rng.uniform() < signal ? code % classes : rng.below(classes);
    }
    data.features.push_back(categories(count, codes));
    return data;
}

/// What the learner is given.
Dataset coded(const Rows& train)
{
    Dataset seen;
    fitWithCodedCategories(train, Seed{1}, {}, [&](const Rows& rows) {
        seen = rows.data();
        return ModelPtr();
    });
    return seen;
}

double testAccuracy(const QString& recipe, const Dataset& train, const Dataset& test)
{
    const auto fit = [&](const Rows& rows) { return createLearner(Recipe::parse(recipe))->fit(rows, Seed{1}, {}); };
    const ModelPtr model = fitWithCodedCategories(Rows(train), Seed{1}, {}, fit);
    return accuracy(test.labels, decisions(model->predict(Rows(test), {})));
}

} // namespace

class CategoryCoderTest : public QObject {
    Q_OBJECT

private slots:
    void fewCategoriesAreLeftAlone()
    {
        const Dataset data = towns(800, MostPlainCategories, 2, 0.8);
        QVERIFY(coded(Rows(data)).features == data.features);
    }

    void manyCategoriesKeepTheirSignal()
    {
        // The best possible is 0.8 + 0.2 / classes.
        QVERIFY(testAccuracy("logistic", towns(4000, 200, 2, 0.8), towns(1000, 200, 2, 0.8, 2)) > 0.86);
        QVERIFY(testAccuracy("logistic", towns(4000, 200, 5, 0.8), towns(1000, 200, 5, 0.8, 2)) > 0.79);
        QVERIFY(testAccuracy("knn", towns(4000, 100, 25, 0.8), towns(1000, 100, 25, 0.8, 2)) > 0.72);
    }

    void treesUseTheCodingAndStoreIt()
    {
        const Dataset train = towns(3000, 150, 2, 0.8);
        const Dataset test = towns(1000, 160, 2, 0.8, 2);
        for (const char* recipe :
             {"c45", "rep-tree", "random-forest:trees=10:leaf=10", "dagging:base=c45", "adaboost:rounds=5",
              "random-subspace:size=3:share=1", "logitboost:rounds=5", "xgboost:rounds=10"}) {
            const ModelPtr model = createLearner(Recipe::parse(recipe))->fit(Rows(train), Seed{1}, {});
            const Matrix probabilities = model->predict(Rows(test), {});
            QVERIFY2(accuracy(test.labels, decisions(probabilities)) > 0.83, recipe);
            QVERIFY2(readModel(writeModel(*model).value(), train)->predict(Rows(test), {}) == probabilities, recipe);
        }
    }

    void aDamagedCodingIsRefusedOrHarmless()
    {
        const Dataset data = towns(300, 45, 2, 0.9);
        const QByteArray intact =
            writeModel(*createLearner(Recipe::parse("c45"))->fit(Rows(data), Seed{1}, {})).value();
        int refused = 0;
        for (qsizetype at = 0; at < intact.size(); ++at) {
            QByteArray damaged = intact;
            damaged[at] = char(damaged[at] ^ 0x41);
            try {
                QCOMPARE(readModel(damaged, data)->predict(Rows(data), {}).rows(), data.rowCount());
            } catch (const InputError&) {
                ++refused;
            }
        }
        QVERIFY(refused > 0);
    }

    void randomNamesAreLeftOut()
    {
        int kept = 0;
        for (int seed = 0; seed < 100; ++seed) {
            const Dataset data = towns(600, seed % 2 == 0 ? 100 : 5000, 2 + seed % 3, 0, seed);
            kept += coded(Rows(data)).featureCount() > 1;
        }
        QVERIFY2(kept <= 2, qPrintable(QString::number(kept)));
    }

    void neitherRepeatsNorGroupsVouchForThemselves()
    {
        Dataset data = towns(300, 5000, 2, 0);
        std::vector<int> thrice;
        for (int i = 0; i < 900; ++i)
            thrice.push_back(i % 300);
        QCOMPARE(coded(Rows(data, thrice)).featureCount(), 1);
        QCOMPARE(coded(Rows(data.withRows(thrice))).featureCount(), 2);
        data.facts.groups = indices(300);
        QCOMPARE(coded(Rows(data.withRows(thrice))).featureCount(), 1);
    }

    void aCommonCategoryAndABlankKeepTheirNames()
    {
        Dataset data = towns(1000, 500, 2, 0);
        std::vector<double> codes;
        for (int row = 0; row < data.rowCount(); ++row)
            codes.push_back(row < 100 ? 7 : row < 200 ? Missing : (*data.features[1])[row]);
        data.features[1] = categories(500, codes);
        QCOMPARE(coded(Rows(data)).features.back()->categories(), QStringList({"(other)", "(blank)", "7"}));
    }
};

QTEST_GUILESS_MAIN(CategoryCoderTest)
#include "category_coder_test.moc"
