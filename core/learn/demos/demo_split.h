#pragma once

#include "core/evaluation/prediction_set.h"
#include "core/learn/demo_context.h"
#include "core/learn/lesson_data.h"
#include "core/learners/ensembles/committee.h"
#include "core/statistics/intervals.h"

namespace cawpe::lessons {

using Numbers = std::vector<double>;
/// The same count of numbers from each repeat.
using Repeats = std::vector<Numbers>;

/// One training part and one test part of a dataset.
class DemoSplit {
public:
    /// The stratified halves numbered `number` of the context's data.
    DemoSplit(DemoContext& context, int number);
    DemoSplit(const DemoContext& context, const DatasetPtr& data, int number);
    /// Trains on some generated points and tests on others.
    DemoSplit(const DemoContext& context, const std::vector<Spot>& train, const std::vector<Spot>& test,
              int number = 0);

    Rows train() const { return m_plan->trainRows(0); }
    Rows test() const { return m_plan->testRows(0); }
    const std::vector<int>& testLabels() const { return m_plan->caseLabels(); }
    Seed seed() const { return m_plan->splits().front().seed; }
    ModelPtr fit(const QString& recipe) const;
    /// For a recipe of bagging, subspaces or a forest.
    std::shared_ptr<const Committee> fitCommittee(const QString& recipe) const;
    /// On the test part.
    Matrix predict(const Model& model) const { return model.predict(test(), m_stop); }
    std::vector<Matrix> predictEach(const Committee& committee) const;
    double accuracyOf(MatrixView testProbabilities) const;
    double accuracyOf(const QString& recipe) const { return accuracyOf(predict(*fit(recipe))); }
    /// With the first 1, 2, ... members.
    Numbers accuracyByStage(const StagedModel& model, const Rows& rows) const;
    /// The members with their cross-validated predictions of the training part, as CAWPE needs them.
    PredictionSet run(const std::vector<Recipe>& recipes) const;

private:
    PlanPtr m_plan;
    std::stop_token m_stop;
};

/// How one fit did on the fold that it was not shown.
struct FoldScore {
    int right = 0;
    int rows = 0;

    double accuracy() const { return double(right) / rows; }
};

/// One score for each fold. The folds respect the rows' facts.
std::vector<FoldScore> crossValidate(const Rows& rows, int foldCount, const QString& recipe,
                                     const DemoContext& context);
FoldScore pooled(std::span<const FoldScore> scores);

/// One of a few learners that lessons compare.
struct DemoLearner {
    QString id;
    QString name;
    QString recipe;
};

/// A tree, a small net, 1-NN, logistic regression and naive Bayes: from the least stable to the most.
const std::vector<DemoLearner>& demoLearners();
const DemoLearner& demoLearner(const QString& id);
Control learnerControl(const QString& initial);
/// `ensemble`, which is a recipe, with `base` as its member.
QString withBase(const QString& ensemble, const QString& base);

PredictionSet runMembers(const PlanPtr& plan, const std::vector<Recipe>& recipes, const std::stop_token& stop);
/// Of probabilities for the set's held-out rows.
double accuracyOf(const PredictionSet& set, MatrixView probabilities);
Numbers memberAccuracies(const PredictionSet& set);

/// Members x members, from their probabilities for the same rows.
Matrix disagreementOf(const std::vector<Matrix>& members);

Numbers columnOf(const Repeats& repeats, int column);
Numbers meansOf(const Repeats& repeats);
/// Column `a` less column `b`, repeat by repeat.
Numbers gainsOf(const Repeats& repeats, int a, int b);
/// The share of the values that are strictly above `bound`.
double shareAbove(const Numbers& values, double bound);
int placeOfMost(const Numbers& values);
/// "Wine, over 30 random splits into halves".
QString overSplits(DemoContext& context, std::size_t count);

} // namespace cawpe::lessons
