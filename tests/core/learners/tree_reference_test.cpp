#include "core/data/prepare.h"
#include "core/io/read_table.h"
#include "core/learners/registry.h"
#include "tests/support/fixtures.h"

#include <QTest>

using namespace cawpe;
using namespace cawpe::test;

/// Each learner is fitted to a whole bundled dataset and predicts the same rows. The expected count of correct rows
/// and mean probability of the true class come from Weka 3.6.14, scikit-learn 1.9.1 and XGBoost 3.4.2.
class TreeReferenceTest : public QObject {
    Q_OBJECT

    static void expect(const char* file, const char* recipe, int correct, double probability, double tolerance)
    {
        QTest::addRow("%s %s", file, recipe) << QString(file) << QString(recipe) << correct << probability << tolerance;
    }

    /// Weka prints the mean absolute error over all classes, to four decimals.
    static void expectFromWeka(const char* file, const char* recipe, int correct, double absoluteError, int classes)
    {
        expect(file, recipe, correct, 1 - absoluteError * classes / 2, 3e-5 * classes);
    }

private slots:
    void agreesWithReference_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("recipe");
        QTest::addColumn<int>("correct");
        QTest::addColumn<double>("probability");
        QTest::addColumn<double>("tolerance");

        // J48 and LogitBoost. Soybean and vote are categorical, with missing cells.
        expectFromWeka("credit-g.arff", "c45", 855, 0.2312, 2);
        expectFromWeka("credit-g.arff", "c45:confidence=0.1:leaf=5", 760, 0.3367, 2);
        expectFromWeka("credit-g.arff", "c45:prune=off", 940, 0.0874, 2);
        expectFromWeka("soybean.arff", "c45:blanks=off", 658, 0.0104, 19);
        expectFromWeka("vote.arff", "c45:blanks=off", 423, 0.0519, 2);
        expectFromWeka("vehicle.csv", "c45", 820, 0.0257, 4);
        expectFromWeka("sonar.csv", "c45", 204, 0.0341, 2);
        expectFromWeka("glass.csv", "c45", 206, 0.0198, 6);
        expectFromWeka("vehicle.csv", "logitboost:rounds=10:bins=1000", 658, 0.1814, 4);
        expectFromWeka("sonar.csv", "logitboost:rounds=10", 189, 0.1697, 2);

        // DecisionTreeClassifier, GradientBoostingClassifier, and the weighted votes of AdaBoostClassifier.
        expect("vehicle.csv", "stump", 347, 0.32556, 1e-5);
        expect("vehicle.csv", "cart:depth=3", 579, 0.58014, 1e-5);
        expect("vehicle.csv", "cart:depth=3:criterion=entropy", 567, 0.57903, 1e-5);
        expect("vehicle.csv", "cart:leaves=9", 604, 0.62144, 1e-5);
        expect("vehicle.csv", "cart:leaf=25", 641, 0.68362, 1e-5);
        expect("vehicle.csv", "gradient-boosting:rounds=10:leaf=10:bins=1000", 649, 0.51506, 1e-4);
        expect("vehicle.csv", "adaboost:base=stump:rounds=20", 488, 0.33941, 1e-5);
        expect("sonar.csv", "cart:depth=3", 184, 0.82206, 1e-5);
        expect("sonar.csv", "cart:depth=3:criterion=entropy", 176, 0.81377, 1e-5);
        expect("sonar.csv", "gradient-boosting:rounds=10:leaf=10", 199, 0.71656, 1e-5);
        expect("sonar.csv", "adaboost:rounds=20", 202, 0.63760, 1e-5);

        // The exact method on raw values, with the softmax objective for two classes too.
        expect("vehicle.csv", "xgboost:rounds=10:depth=3:rows=1:columns=1:bins=1000", 630, 0.44884, 1e-4);
        expect("sonar.csv", "xgboost:rounds=10:depth=3:rows=1:columns=1:bins=1000", 199, 0.70814, 1e-4);
    }

    void agreesWithReference()
    {
        QFETCH(QString, file);
        QFETCH(QString, recipe);
        QFETCH(double, probability);
        QFETCH(double, tolerance);
        const DatasetPtr data = prepare(*readTable(sourcePath("resources/datasets/" + file))).dataset;
        const Rows rows(*data);
        const Matrix p = createLearner(Recipe::parse(recipe))->fit(rows, Seed{1}, {})->predict(rows, {});
        int correct = 0;
        double mean = 0;
        for (int i = 0; i < rows.size(); ++i) {
            correct += argMax(p.row(i)) == rows.label(i);
            mean += double(p(i, rows.label(i))) / rows.size();
        }
        QVERIFY2(near(mean, probability, tolerance), qPrintable(QString::number(mean)));
        QTEST(correct, "correct");
    }
};

QTEST_GUILESS_MAIN(TreeReferenceTest)
#include "tree_reference_test.moc"
