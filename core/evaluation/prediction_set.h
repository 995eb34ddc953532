#pragma once

#include "core/combiners/member_probabilities.h"
#include "core/evaluation/plan.h"
#include "core/support/matrix.h"
#include "core/support/recipe.h"

namespace cawpe {

/// All that is kept of one member's fits under one plan.
struct Predictions {
    /// For each split, the cross-validated probabilities of its training rows.
    std::vector<Matrix> train;
    /// Cases x classes.
    Matrix test;
    double seconds = 0;

    /// Derived from the above by seal(), so that moving alpha never reads `train`.
    std::vector<double> trainAccuracy;
    std::vector<int> testDecisions;

    static std::shared_ptr<const Predictions> seal(const Plan& plan, std::vector<Matrix> train, Matrix test,
                                                   double seconds);
    double meanTrainAccuracy() const;
};

using PredictionsPtr = std::shared_ptr<const Predictions>;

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
};

/// Names and colours for a line-up, with no predictions yet. Throws InputError for a bad recipe.
std::vector<Member> nameMembers(const std::vector<Recipe>& recipes);

/// Finished members under one plan. Cheap to copy.
struct PredictionSet {
    PlanPtr plan;
    std::vector<Member> members;

    int memberCount() const { return int(members.size()); }
    MemberProbabilities trainProbabilities(int split) const;
    MemberProbabilities testProbabilities(int split) const;
    /// Each member's cross-validated accuracy on the split's training rows.
    std::vector<double> trainAccuracies(int split) const;
    PredictionSet withMembers(std::span<const int> chosen) const;
};

} // namespace cawpe
