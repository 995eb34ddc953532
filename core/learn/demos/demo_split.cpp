#include "core/learn/demos/demo_split.h"

#include "core/data/splitter.h"
#include "core/evaluation/member_run.h"
#include "core/learners/registry.h"
#include "core/metrics/diversity.h"
#include "core/metrics/metrics.h"
#include "core/support/text.h"

namespace cawpe::lessons {
namespace {

DatasetPtr joined(std::vector<Spot> train, const std::vector<Spot>& test)
{
    const int trainRows = int(train.size());
    train.insert(train.end(), test.begin(), test.end());
    Dataset data = planeDataset(train, {});
    data.givenTrainRows = trainRows;
    return std::make_shared<const Dataset>(std::move(data));
}

PlanPtr onlySplit(const DatasetPtr& data, int number, Seed seed)
{
    return std::make_shared<const Plan>(data, Protocol{Protocol::Kind::Resamples, 1},
                                        std::vector{resample(*data, number, seed.value)});
}

} // namespace

DemoSplit::DemoSplit(DemoContext& context, int number) : DemoSplit(context, context.data(), number) {}

DemoSplit::DemoSplit(const DemoContext& context, const DatasetPtr& data, int number)
    : m_plan(onlySplit(data, number, context.seed())), m_stop(context.stop())
{
}

DemoSplit::DemoSplit(const DemoContext& context, const std::vector<Spot>& train, const std::vector<Spot>& test,
                     int number)
    : m_plan(onlySplit(joined(train, test), 0, context.seed().child(number))), m_stop(context.stop())
{
}

ModelPtr DemoSplit::fit(const QString& recipe) const
{
    return createLearner(Recipe::parse(recipe))->fit(train(), seed(), m_stop);
}

std::shared_ptr<const Committee> DemoSplit::fitCommittee(const QString& recipe) const
{
    return std::dynamic_pointer_cast<const Committee>(fit(recipe));
}

std::vector<Matrix> DemoSplit::predictEach(const Committee& committee) const
{
    std::vector<Matrix> each;
    for (const ModelPtr& member : committee.members())
        each.push_back(predict(*member));
    return each;
}

Numbers DemoSplit::accuracyByStage(const StagedModel& model, const Rows& rows) const
{
    const std::vector<int> labels = rows.labels();
    Numbers accuracies;
    model.predictStages(
        rows, [&](int, const Matrix& staged) { accuracies.push_back(accuracy(labels, decisions(staged))); }, m_stop);
    return accuracies;
}

double DemoSplit::accuracyOf(MatrixView testProbabilities) const
{
    return accuracy(testLabels(), decisions(testProbabilities));
}

PredictionSet DemoSplit::run(const std::vector<Recipe>& recipes) const
{
    return runMembers(m_plan, recipes, m_stop);
}

PredictionSet runMembers(const PlanPtr& plan, const std::vector<Recipe>& recipes, const std::stop_token& stop)
{
    PredictionSet set{plan, nameMembers(recipes)};
    for (Member& member : set.members)
        member.predictions = runMember(plan, member.recipe, stop);
    return set;
}

double accuracyOf(const PredictionSet& set, MatrixView probabilities)
{
    return accuracy(set.plan->caseLabels(), decisions(probabilities));
}

Numbers memberAccuracies(const PredictionSet& set)
{
    Numbers accuracies;
    for (const Member& member : set.members)
        accuracies.push_back(accuracyOf(set, member.predictions->test));
    return accuracies;
}

std::vector<FoldScore> crossValidate(const Rows& rows, int foldCount, const QString& recipe, const DemoContext& context)
{
    const Folds folds(rows, foldCount, context.seed());
    const LearnerPtr learner = createLearner(Recipe::parse(recipe));
    std::vector<FoldScore> scores;
    for (int fold = 0; fold < folds.count(); ++fold) {
        const Rows test = rows.subset(folds.test(fold));
        const ModelPtr model = learner->fit(rows.subset(folds.train(fold)), context.seed(), context.stop());
        FoldScore& score = scores.emplace_back();
        for (const int decided : decisions(model->predict(test, context.stop())))
            score.right += decided == test.label(score.rows++);
    }
    return scores;
}

FoldScore pooled(std::span<const FoldScore> scores)
{
    FoldScore total;
    for (const FoldScore& score : scores)
        total = {.right = total.right + score.right, .rows = total.rows + score.rows};
    return total;
}

const std::vector<DemoLearner>& demoLearners()
{
    static const std::vector<DemoLearner> all{{"tree", tr("Tree"), "cart:criterion=entropy"},
                                              {"net", tr("Small net"), "relu-net:units=5:units2=2"},
                                              {"neighbour", tr("1-NN"), "knn:k=1"},
                                              {"logistic", tr("Logistic"), "logistic:penalty=0.5"},
                                              {"bayes", tr("Naive Bayes"), "naive-bayes"}};
    return all;
}

const DemoLearner& demoLearner(const QString& id)
{
    return *std::ranges::find(demoLearners(), id, &DemoLearner::id);
}

Control learnerControl(const QString& initial)
{
    std::vector<Option> options;
    for (const DemoLearner& one : demoLearners())
        options.push_back({one.id, one.name});
    Control control = Control::choice("learner", tr("Learner"), options, tr("What kind of model each member is."));
    control.param.initial = initial;
    return control;
}

QString withBase(const QString& ensemble, const QString& base)
{
    return ensemble + ":base=" + QString(base).replace(':', ":base.");
}

Matrix disagreementOf(const std::vector<Matrix>& members)
{
    Votes votes;
    std::ranges::transform(members, std::back_inserter(votes), decisions);
    return pairwiseDisagreement(votes);
}

Numbers columnOf(const Repeats& repeats, int column)
{
    Numbers values;
    for (const Numbers& repeat : repeats)
        values.push_back(repeat[column]);
    return values;
}

Numbers meansOf(const Repeats& repeats)
{
    Numbers means;
    for (int column = 0; column < std::ssize(repeats.front()); ++column)
        means.push_back(mean(columnOf(repeats, column)));
    return means;
}

Numbers gainsOf(const Repeats& repeats, int a, int b)
{
    Numbers gains;
    for (const Numbers& repeat : repeats)
        gains.push_back(repeat[a] - repeat[b]);
    return gains;
}

double shareAbove(const Numbers& values, double bound)
{
    return double(std::ranges::count_if(values, [bound](double value) { return value > bound; })) /
           double(values.size());
}

int placeOfMost(const Numbers& values)
{
    return int(std::ranges::max_element(values) - values.begin());
}

QString overSplits(DemoContext& context, std::size_t count)
{
    return fill(tr("%1, over %2"), context.data()->name,
                counted(qint64(count), tr("%1 random split into halves"), tr("%1 random splits into halves")));
}

} // namespace cawpe::lessons
