#pragma once

#include "core/learners/learner.h"

namespace cawpe {

/// What a model is asked to describe itself with. Both selections have the features that it was fitted on.
struct DescriptionRequest {
    /// The rows that it was fitted on, in that order.
    Rows train;
    /// Rows that it has not seen. The first is the row of interest. There may be none, and then only
    /// ModelDescription::chosen is wanted.
    Rows heldOut;
    /// Of a committee, the part whose tree is wanted, from 0.
    int part = 0;
    std::stop_token stop;
};

/// What a model learned, in terms that need no knowledge of its learner. It fills in whichever parts it has.
struct ModelDescription {
    struct TreeNode {
        /// Negative for the root. A node comes after its parent, and after its earlier siblings.
        int parent = -1;
        /// What leads here from the parent, in the features' own names: "age ≤ 30.5", "sex = female".
        QString condition;
        /// The training rows of each class that reach it.
        std::vector<double> counts;
        /// The row of interest passes through it.
        bool isOnPath = false;
    };
    struct Coefficient {
        /// "age", "sex = female", "age is blank".
        QString input;
        /// For each class, how far its score moves for one standard deviation of a number, or for being in a category.
        /// They sum to 0 over the classes.
        std::vector<double> byClass;
        /// The input's standard deviation in those units: 1 for a number, and near 0 for a rare category.
        double spread = 1;
    };
    /// What one feature adds to the classes' scores, on its own.
    struct Curve {
        struct Step {
            /// The mean of its training rows' numbers, or a category. NaN for the blanks.
            double value = 0;
            int rows = 0;
            /// Each has a mean of 0 over the training rows.
            std::vector<double> byClass;
        };

        QString feature;
        /// Empty for a number.
        QStringList categories;
        /// Ascending.
        std::vector<Step> steps;
    };
    struct Neighbour {
        /// Its position in the training rows.
        int position;
        double distance;
    };

    /// What it chose for itself, such as k, C or the number of rounds, by the name of the setting.
    QMap<QString, QString> chosen;
    std::vector<TreeNode> tree;
    std::vector<Coefficient> coefficients;
    std::vector<Curve> curves;
    /// Those that vote on the row of interest, nearest first.
    std::vector<Neighbour> neighbours;
    /// Of a booster or committee, the NLL in bits with its first 1, 2, ... rounds or parts.
    std::vector<double> trainLossByRound;
    std::vector<double> heldOutLossByRound;
    /// Of a committee whose parts are trees, how many there are. `tree` is then the one that was asked for.
    int parts = 0;
};

/// A model that can say what it learned.
class DescribedModel {
public:
    virtual ~DescribedModel() = default;
    virtual ModelDescription describe(const DescriptionRequest& request) const = 0;
};

/// Empty for a model that does not describe itself.
inline ModelDescription describeModel(const Model& model, const DescriptionRequest& request)
{
    const auto* described = dynamic_cast<const DescribedModel*>(&model);
    return described ? described->describe(request) : ModelDescription();
}

} // namespace cawpe
