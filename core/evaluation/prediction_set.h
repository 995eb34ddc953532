#pragma once

#include "core/combiners/member_probabilities.h"
#include "core/evaluation/final_model.h"
#include "core/evaluation/plan.h"
#include "core/metrics/decision_rule.h"
#include "core/support/memo.h"
#include "core/support/recipe.h"

namespace cawpe {

/// A member's predictions as one goal judges them.
struct Assessment {
    Goal goal;
    /// One for each split.
    std::vector<TrainingScore> training;
    /// The member's own answer for each case.
    std::vector<int> decided;

    double meanTrainingScore() const;
};

using AssessmentPtr = std::shared_ptr<const Assessment>;

/// All that is kept of one member's fits under one plan.
struct Predictions {
    /// For each split, the cross-validated probabilities of Plan::scoredTrainRows().
    std::vector<Matrix> train;
    /// Cases x classes.
    Matrix test;
    /// Of all fits, and of those that predicted the test rows.
    double seconds = 0;
    double outerSeconds = 0;
    /// For each split, the settings that its model chose for itself. They are not stored.
    std::vector<QMap<QString, QString>> chosen;
    /// It goes wherever the predictions go, since both follow from the plan and the recipe.
    std::shared_ptr<FinalModel> finalModel = std::make_shared<FinalModel>();

    /// The latest assessment, so that moving alpha never reads `train`.
    Memo<Assessment> latest;
    /// What permutedPredictions() gave, once someone has asked. A project keeps it.
    Memo<std::vector<Matrix>> permuted;

    AssessmentPtr assess(const Plan& plan, const Goal& goal) const;
};

using PredictionsPtr = std::shared_ptr<const Predictions>;

/// One classifier of an ensemble.
struct Member {
    /// "knn#2", for the command and for files.
    QString id;
    /// "k-NN 2", for people.
    QString name;
    /// Has no id if another tool made the predictions, which then cannot be refitted.
    Recipe recipe;
    /// Its place in the palette.
    int colour = 0;
    PredictionsPtr predictions;

    bool isImported() const { return recipe.id.isEmpty(); }
    /// What its predictions are stored under. Members of one recipe share them.
    QString key() const { return isImported() ? id : recipe.toText(); }
    bool operator==(const Member&) const = default;
};

/// Names and colours for some recipes, with no predictions yet. Throws InputError for a bad recipe.
std::vector<Member> nameMembers(const std::vector<Recipe>& recipes);

/// Finished members under one plan, and the goal that they are judged by. Cheap to copy and to compare.
struct PredictionSet {
    PlanPtr plan;
    std::vector<Member> members;
    Goal goal;

    int memberCount() const { return int(members.size()); }
    MemberProbabilities trainProbabilities(int split) const;
    MemberProbabilities testProbabilities(int split) const;
    AssessmentPtr assessment(int member) const { return members[member].predictions->assess(*plan, goal); }
    std::vector<AssessmentPtr> assessments() const;
    /// Each member's, on the split's training rows.
    std::vector<TrainingScore> trainingScores(int split) const;
    std::vector<double> merits(int split) const { return meritsOf(trainingScores(split)); }
    PredictionSet withMembers(std::span<const int> chosen) const;
    bool operator==(const PredictionSet&) const = default;
};

} // namespace cawpe
