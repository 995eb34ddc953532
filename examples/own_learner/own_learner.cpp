// Adds a learner that always answers the classes' shares, and runs CAWPE over it and two built-in ones.
#include <core/data/prepare.h>
#include <core/evaluation/combining.h>
#include <core/evaluation/member_run.h>
#include <core/evaluation/scores.h>
#include <core/io/read_table.h>
#include <core/learners/own_learner.h>

#include <iostream>

using namespace cawpe;

struct Shares : Model {
    explicit Shares(const Rows& train) : counts(train.classCounts()) {}
    Matrix predict(const Rows& rows, const std::stop_token&) const override
    {
        Matrix probabilities(rows.size(), rows.classCount());
        for (int row = 0; row < rows.size(); ++row)
            std::ranges::copy(counts, probabilities.row(row).begin());
        normaliseRows(probabilities);
        return probabilities;
    }
    std::vector<int> counts;
};

struct Prior : Learner {
    ModelPtr fit(const Rows& train, Seed, const std::stop_token&) const override
    {
        return std::make_shared<Shares>(train);
    }
    Cost cost(const Shape& shape) const override { return {1e-8 * shape.rows, 8 * shape.classes}; }
};

int main(int argc, char** argv)
{
    addLearner({.id = "prior", .name = "Prior", .create = [](const Params&) { return std::make_shared<Prior>(); }});
    const DatasetPtr data = prepare(*readTable(argc > 1 ? argv[1] : ":/datasets/wine.csv")).dataset;
    PredictionSet set{Plan::make(data, {}, 0), nameMembers(Recipe::parseList("prior,c45,knn"))};
    for (Member& member : set.members)
        member.predictions = runMember(set.plan, member.recipe);
    std::cout << "CAWPE's accuracy: " << score(*set.plan, Metric::Accuracy, blendCases(set, 4)) << '\n';
}
