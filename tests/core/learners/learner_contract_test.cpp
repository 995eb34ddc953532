#include "core/learners/registry.h"
#include "core/learners/storage/stored_model.h"
#include "core/metrics/metrics.h"
#include "core/support/text.h"
#include "tests/support/fixtures.h"

#include <QTest>

using namespace cawpe;
using namespace cawpe::test;

/// What every registered learner promises.
class LearnerContractTest : public QObject {
    Q_OBJECT

    static const LearnerSpec& spec()
    {
        QFETCH_GLOBAL(QString, id);
        return learnerSpec(id);
    }

    static LearnerPtr learner() { return createLearner({spec().id}); }

    /// The recipe with an out-of-bag estimate, if the learner has one.
    static Recipe outOfBag()
    {
        Recipe recipe{spec().id};
        const auto has = [](const char* key) { return std::ranges::count(spec().params, key, &Param::key) > 0; };
        if (has("oob"))
            recipe.settings["oob"] = "on";
        if (has("oob") && has("bootstrap"))
            recipe.settings["bootstrap"] = "on";
        return recipe;
    }

    /// The learner as it is when it rates itself, or null if it never does.
    static LearnerPtr selfEstimating()
    {
        const LearnerPtr made = createLearner(outOfBag());
        return made->estimatesItself() ? made : nullptr;
    }

    /// Each differs from the default in one setting: the least number, or another choice.
    static std::vector<Recipe> variants()
    {
        std::vector<Recipe> recipes;
        for (const Param& param : spec().params) {
            if (param.kind == Param::Kind::Learner || param.key == "search") // A full search takes 10,000 fits.
                continue;
            for (const QString& value : param.choices.isEmpty() ? QStringList(exactNumber(param.min)) : param.choices) {
                if (value == param.initial)
                    continue;
                recipes.push_back({spec().id, {{param.key, value}}});
                if (param.key == "oob")
                    recipes.back() = outOfBag();
            }
        }
        return recipes;
    }

    static bool isStoredExactly(const Model& model, const Dataset& data)
    {
        const std::optional<QByteArray> bytes = writeModel(model);
        if (!bytes)
            return false;
        const ModelPtr read = readModel(*bytes, data.withRows({}));
        return read->predict(Rows(data), {}) == model.predict(Rows(data), {}) && writeModel(*read) == bytes;
    }

    static ModelPtr fit(const Rows& train) { return learner()->fit(train, Seed{7}, {}); }

    static bool areDistributions(const Matrix& p, const Rows& rows)
    {
        bool valid = p.rows() == rows.size() && p.cols() == rows.classCount();
        for (int r = 0; valid && r < p.rows(); ++r)
            valid = std::ranges::min(p.row(r)) >= 0 &&
                    near(std::accumulate(p.row(r).begin(), p.row(r).end(), 0.0), 1, 1e-5);
        return valid;
    }

    static bool fitsAndPredicts(const Dataset& data, const std::vector<int>& train)
    {
        const ModelPtr model = fit(Rows(data, train));
        return areDistributions(model->predict(Rows(data), {}), Rows(data)) && isStoredExactly(*model, data);
    }

    static Dataset small(int classes = 3, std::uint64_t seed = 1)
    {
        return blobs({.rows = 36, .classes = classes, .seed = seed});
    }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("id");
        for (const LearnerSpec& spec : learnerSpecs())
            QTest::newRow(qPrintable(spec.id)) << spec.id;
    }

    void learnsSeparatedClasses()
    {
        const Dataset train = small(2);
        const Dataset test = small(2, 2);
        const Matrix p = fit(Rows(train))->predict(Rows(test), {});
        QVERIFY(areDistributions(p, Rows(test)));
        QVERIFY(accuracy(test.labels, decisions(p)) > 0.85);
    }

    void dependsOnTrainingRowsAndSeedAlone()
    {
        const Dataset data = small();
        Dataset altered = data;
        for (ColumnPtr& column : altered.features) {
            std::vector<double> values(36, 1e6);
            for (int row = 0; row < 24; ++row)
                values[row] = (*column)[row];
            column = column->withValues(values);
        }
        std::fill(altered.labels.begin() + 24, altered.labels.end(), 0);
        Dataset unlabelled = data;
        std::ranges::fill(unlabelled.labels, -1);
        QVERIFY(fit(Rows(data, indices(24)))->predict(Rows(data), {}) ==
                fit(Rows(altered, indices(24)))->predict(Rows(unlabelled), {}));
    }

    void predictsEachRowOnItsOwn()
    {
        const Dataset test = small(3, 2);
        const ModelPtr model = fit(Rows(small())); // The training data is gone before the model is used.
        const Matrix together = model->predict(Rows(test), {});
        for (const int row : {0, 17, 35}) {
            const Matrix alone = model->predict(Rows(test, {row}), {});
            for (int label = 0; label < 3; ++label)
                QVERIFY(near(alone(0, label), together(row, label), 1e-3));
        }
        QCOMPARE(model->predict(Rows(test, {}), {}).rows(), 0);
    }

    void neverPredictsAnAbsentClass()
    {
        const Dataset data = small();
        std::vector<int> train = indices(36);
        std::erase_if(train, [&](int row) { return data.labels[row] == 1; });
        const Matrix p = fit(Rows(data, train))->predict(Rows(data), {});
        QVERIFY(areDistributions(p, Rows(data)));
        for (int row = 0; row < p.rows(); ++row)
            QCOMPARE(p(row, 1), 0.0F);
    }

    void acceptsOneClassOneRowAndRepeatedRows()
    {
        QVERIFY(fitsAndPredicts(small(), {2, 5, 8, 11}));
        QVERIFY(fitsAndPredicts(small(), {4}));
        QVERIFY(fitsAndPredicts(small(), {0, 0, 0, 1, 1, 2}));
    }

    void acceptsAwkwardColumns()
    {
        Dataset data = small();
        std::vector<double> codes;
        std::vector<double> extreme;
        for (int row = 0; row < 36; ++row) {
            codes.push_back(row % 7 == 0 ? Missing : row < 30 ? row % 3 : 3);
            extreme.push_back(row == 3 ? 1.7e308 : row == 4 ? -1.7e308 : row % 5 == 0 ? Missing : row);
        }
        std::vector<double> farOutside(36, 1e-300);
        farOutside[1] = 0;
        farOutside[35] = 1e300;
        data.features.push_back(Column::categorical("colour", {"a", "b", "c", "unseen"}, codes));
        for (const auto& values : {extreme, farOutside, std::vector(36, 5.0), std::vector(36, Missing)})
            data.features.push_back(Column::numeric("awkward", values));
        QVERIFY(fitsAndPredicts(data, indices(30)));
        data.features = {Column::numeric("constant", std::vector(36, 5.0))};
        QVERIFY(fitsAndPredicts(data, indices(30)));
    }

    void takesEverySetting()
    {
        const Dataset data = small();
        for (const Recipe& recipe : variants()) {
            const ModelPtr model = createLearner(recipe)->fit(Rows(data, indices(24)), Seed{7}, {});
            QVERIFY2(areDistributions(model->predict(Rows(data), {}), Rows(data)), qPrintable(recipe.toText()));
            QVERIFY2(isStoredExactly(*model, data), qPrintable(recipe.toText()));
        }
    }

    void isStoredAndDamageIsRefusedOrHarmless()
    {
        constexpr int Trials = 40;
        const Dataset data = mixedColumns();
        const ModelPtr model = fit(Rows(data));
        QVERIFY(isStoredExactly(*model, data));
        const QByteArray bytes = *writeModel(*model);
        Scratch().write(spec().id + ".model", bytes); // It seeds the fuzzer.
        QVERIFY_THROWS_EXCEPTION(InputError, readModel(bytes + '\0', data));
        Rng rng(Seed{3});
        for (int trial = 0; trial < Trials; ++trial) {
            // Sizes and indices crowd at the start.
            const int at = rng.below(std::min(int(bytes.size()), 64 << (trial % 12)));
            QVERIFY_THROWS_EXCEPTION(InputError, readModel(bytes.first(at), data));
            QByteArray damaged = bytes;
            damaged[at] = char(damaged[at] ^ (1 << rng.below(8)));
            try {
                const Matrix p = readModel(damaged, data)->predict(Rows(data, {0, 1, 2}), {});
                QVERIFY(p.rows() == 3 && p.cols() == data.classCount());
            } catch (const InputError& refusal) {
                QVERIFY(!refusal.message().isEmpty());
            }
        }
    }

    /// The cells that are there say nothing. Only their absence tells the classes apart.
    void learnsFromBlanks()
    {
        if (spec().group == "Time series")
            QSKIP("A series has no blanks.");
        const Dataset noise = blobs({.rows = 200, .classes = 2, .features = 1, .separation = 0});
        const auto blanked = [&](const std::function<double(int)>& cell) {
            std::vector<double> cells;
            for (int row = 0; row < noise.rowCount(); ++row)
                cells.push_back(noise.labels[row] == 1 ? Missing : cell(row));
            return cells;
        };
        const std::vector<int> all = indices(noise.rowCount());
        for (const ColumnPtr& column :
             {Column::numeric("number", blanked([&](int row) { return (*noise.features[0])[row]; })),
              Column::numeric("one or nothing", blanked([](int) { return 1; })),
              Column::categorical("region", {"a", "b", "c"}, blanked([](int row) { return row % 3; })),
              Column::categorical("x or nothing", {"x"}, blanked([](int) { return 0; }))}) {
            const Dataset data = noise.withFeatures({column});
            const Rows test(data, {all.begin() + 120, all.end()});
            const Matrix p = fit(Rows(data, indices(120)))->predict(test, {});
            QVERIFY2(accuracy(test.labels(), decisions(p)) > 0.95, qPrintable(column->name()));
        }
    }

    void ownEstimateIsHeldOut()
    {
        const LearnerPtr rater = selfEstimating();
        if (!rater)
            QSKIP("The inner folds rate it.");
        const Dataset noise = blobs({.rows = 200, .classes = 2, .separation = 0});
        const Matrix p = rater->fit(Rows(noise), Seed{7}, {})->heldOut();
        QVERIFY(areDistributions(p, Rows(noise)));
        QVERIFY(accuracy(noise.labels, decisions(p)) < 0.62);
    }

    /// Remembering a subject scores nearly 1 here, and chance is 1/4.
    void ownEstimateHoldsOutWholeSubjects()
    {
        const LearnerPtr rater = selfEstimating();
        if (!rater)
            QSKIP("The inner folds rate it.");
        const Dataset noise = visits({.rows = 48, .classes = 4, .features = 12, .separation = 0}, 4);
        const Matrix p = rater->fit(Rows(noise), Seed{7}, {})->heldOut();
        QVERIFY(areDistributions(p, Rows(noise)));
        QVERIFY(accuracy(noise.labels, decisions(p)) < 0.45);
    }

    void stopCancels()
    {
        const Dataset data = small();
        std::stop_source source;
        source.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, learner()->fit(Rows(data), Seed{7}, source.get_token()));
    }

    void costGrowsWithRows()
    {
        const Cost few = learner()->cost({100, 20, 20, 3});
        QVERIFY(few.seconds > 0 && few.bytes > 0);
        QVERIFY(learner()->cost({10000, 20, 20, 3}).seconds > few.seconds);
    }
};

QTEST_GUILESS_MAIN(LearnerContractTest)
#include "learner_contract_test.moc"
