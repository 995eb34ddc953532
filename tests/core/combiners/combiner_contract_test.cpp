#include "core/metrics/metrics.h"
#include "core/support/error.h"
#include "tests/core/combiners/poll.h"

#include <QTest>

using namespace cawpe;
using namespace cawpe::test;

/// What every registered combiner promises.
class CombinerContractTest : public QObject {
    Q_OBJECT

    static QString recipe()
    {
        QFETCH_GLOBAL(QString, recipe);
        return recipe;
    }

    /// Members that err independently. Each adds its skill to the true class's log-score.
    static Poll poll(int rows, std::uint64_t seed, const std::vector<double>& skills = {2.1, 1.2, 1.7, 0.5, 1.45},
                     int classes = 3)
    {
        Poll poll{blobs({.rows = rows, .classes = classes, .separation = 0, .seed = seed})};
        Rng rng(Seed{seed}.named("members"));
        for (const double skill : skills) {
            Matrix& member = poll.members.emplace_back(rows, classes);
            for (int row = 0; row < rows; ++row) {
                for (int label = 0; label < classes; ++label)
                    member(row, label) = float(rng.normal() + skill * (label == poll.data.labels[row]));
            }
            softmaxRows(member);
        }
        return poll;
    }

    static bool areDistributions(const Matrix& p, const Poll& test)
    {
        bool valid = p.rows() == test.data.rowCount() && p.cols() == test.data.classCount();
        for (int r = 0; valid && r < p.rows(); ++r)
            valid = std::ranges::min(p.row(r)) >= 0 &&
                    near(std::accumulate(p.row(r).begin(), p.row(r).end(), 0.0), 1, 1e-5);
        return valid;
    }

    static double accuracyOn(const Poll& train, const Poll& test)
    {
        const Matrix p = combine(recipe(), train, test);
        return areDistributions(p, test) ? accuracy(test.data.labels, decisions(p)) : NAN;
    }

    /// Class i becomes class i + 1, and the last becomes the first.
    static Matrix rotated(Matrix probabilities)
    {
        for (int r = 0; r < probabilities.rows(); ++r) {
            const std::span<float> row = probabilities.row(r);
            std::rotate(row.begin(), row.end() - 1, row.end());
        }
        return probabilities;
    }

    static Poll rotated(Poll poll)
    {
        for (int& label : poll.data.labels)
            label = (label + 1) % poll.data.classCount();
        for (Matrix& member : poll.members)
            member = rotated(member);
        return poll;
    }

    /// Order breaks the ties between a tree's cuts, and decides how the folds between layers are dealt.
    static bool agree(const Matrix& a, const Matrix& b)
    {
        const bool roughly = recipe() == "smm5" || recipe().contains("layers");
        return roughly ? accuracy(decisions(a), decisions(b)) > 0.95 : largestGap(a, b) < 5e-3;
    }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("recipe");
        QStringList recipes{"stack-logistic:inputs=labels", "stack-logistic:features=on", "stack-logistic:layers=3"};
        for (const CombinerSpec& spec : combinerSpecs())
            recipes << spec.id;
        for (const QString& recipe : recipes)
            QTest::newRow(qPrintable(recipe)) << recipe;
    }

    void doesAsWellAsTheBestMember()
    {
        const Poll test = poll(900, 2);
        QVERIFY(accuracyOn(poll(300, 1), test) >=
                std::ranges::max(meritsOf(trainingScoresOf(test.predicted(), {}))) - 0.01);
    }

    void neverReadsTestLabelsNorKeepsTrainingRows()
    {
        const Poll test = poll(30, 2);
        Poll unlabelled = test;
        std::ranges::fill(unlabelled.data.labels, -1);
        const Combination fitted = fitCombiner(Recipe::parse(recipe()), poll(60, 1).predicted(), 4, Seed{1}, {});
        QVERIFY(combine(recipe(), poll(60, 1), test) == fitted(unlabelled.predicted()));
    }

    void answersEachRowOnItsOwn()
    {
        const Poll test = poll(30, 2);
        const Combination fitted = fitCombiner(Recipe::parse(recipe()), poll(60, 1).predicted(), 4, Seed{1}, {});
        MemberProbabilities last{Rows(test.data, {29})};
        for (const Matrix& member : test.members)
            last.members.push_back(member.view().slice(29, 1));
        QVERIFY(largestGap(fitted(last), pickRows(fitted(test.predicted()), std::vector{29})) < 1e-5);
        QCOMPARE(fitted(poll(0, 2).predicted()).rows(), 0);
    }

    void randomLabelsScoreAtChance()
    {
        const std::vector<double> clueless(5);
        QVERIFY(near(accuracyOn(poll(90, 1, clueless), poll(3000, 2, clueless)), 1.0 / 3, 0.03));
    }

    void memberOrderDoesNotMatter()
    {
        Poll train = poll(300, 1);
        Poll test = poll(300, 2);
        const Matrix before = combine(recipe(), train, test);
        std::ranges::reverse(train.members);
        std::ranges::reverse(test.members);
        QVERIFY(agree(combine(recipe(), train, test), before));
    }

    void classOrderDoesNotMatter()
    {
        const Poll train = poll(300, 1);
        const Poll test = poll(300, 2);
        QVERIFY(agree(combine(recipe(), rotated(train), rotated(test)), rotated(combine(recipe(), train, test))));
    }

    void followsALoneMember()
    {
        const Poll test = poll(300, 2, {3});
        const Matrix p = combine(recipe(), poll(300, 1, {3}), test);
        QVERIFY(accuracy(decisions(test.members.front()), decisions(p)) > 0.96);
    }

    void givesNothingToAnAbsentClass()
    {
        const auto withoutLastClass = [](Poll poll) {
            poll.data.classes << "absent";
            for (Matrix& member : poll.members) {
                Matrix wider(member.rows(), member.cols() + 1);
                for (int r = 0; r < member.rows(); ++r)
                    std::ranges::copy(member.row(r), wider.row(r).begin());
                member = wider;
            }
            return poll;
        };
        const Matrix p = combine(recipe(), withoutLastClass(poll(60, 1)), withoutLastClass(poll(200, 2)));
        for (int row = 0; row < p.rows(); ++row)
            QCOMPARE(p(row, 3), 0.0F);
    }

    void acceptsDegenerateTrainingRows()
    {
        const Poll test = poll(30, 2);
        Poll oneClass = poll(12, 1);
        std::ranges::fill(oneClass.data.labels, 1);
        Poll uniform = poll(12, 1);
        std::ranges::fill(uniform.members, Matrix(12, 3, 1.0F / 3));
        const Poll certain = poll(12, 1, std::vector<double>(5, 1000));
        const Poll alwaysWrong = poll(12, 1, std::vector<double>(5, -1000));
        for (const Poll& train : {poll(1, 1), poll(2, 1), oneClass, uniform, certain, alwaysWrong})
            QVERIFY(areDistributions(combine(recipe(), train, test), test));
        QCOMPARE(accuracyOn(certain, certain), 1.0);
    }

    void copesWithAHundredClasses()
    {
        const std::vector<double> skills{4.5, 4, 5};
        QVERIFY(accuracyOn(poll(800, 1, skills, 100), poll(200, 2, skills, 100)) > 0.85);
    }

    void stopCancels()
    {
        std::stop_source source;
        source.request_stop();
        QVERIFY_THROWS_EXCEPTION(
            Cancelled, fitCombiner(Recipe::parse(recipe()), poll(30, 1).predicted(), 4, {}, source.get_token()));
    }
};

QTEST_GUILESS_MAIN(CombinerContractTest)
#include "combiner_contract_test.moc"
