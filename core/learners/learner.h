#pragma once

#include "core/data/rows.h"
#include "core/support/error.h"
#include "core/support/matrix.h"
#include "core/support/params.h"
#include "core/support/random.h"

#include <functional>

namespace cawpe {

class ModelWriter;

/// A fitted classifier. It is immutable, safe to share between threads, and keeps no pointer into its training data.
class Model {
public:
    virtual ~Model() = default;
    /// rows x all of the dataset's classes. The rows may come from any dataset with the same features and category
    /// codes; their labels are never read. Throws Cancelled soon after a stop is requested.
    virtual Matrix predict(const Rows& rows, const std::stop_token& stop) const = 0;
    /// Training rows x classes, each row predicted without its own label. Only where Learner::estimatesItself().
    virtual Matrix heldOut() const { return {}; }
    /// Writes its kind's name and then all that predict() needs. By default a model cannot be stored, and is fitted
    /// again when it is needed.
    virtual void write(ModelWriter& out) const;
};

using ModelPtr = std::shared_ptr<const Model>;

/// The size of a fit, for estimating its cost.
struct Shape {
    double rows;
    double features;
    /// The numbers that the features become once categories are encoded.
    double inputs;
    double classes;
};

/// A rough guess for one fit and the prediction of as many rows, on one core. It orders jobs and warns of long runs.
/// No result depends on it.
struct Cost {
    double seconds;
    double bytes;
};

/// An immutable recipe for models.
class Learner {
public:
    virtual ~Learner() = default;
    /// `train` has at least one row. Classes may be absent from it, and only one may be present.
    /// Everything learned, scaling included, comes from `train`, and rows that it holds out are chosen with regard to
    /// Dataset::facts. Throws Cancelled soon after a stop is requested.
    virtual ModelPtr fit(const Rows& train, Seed seed, const std::stop_token& stop) const = 0;
    virtual Cost cost(const Shape& shape) const = 0;
    /// True if Model::heldOut() stands in for the inner cross-validation.
    virtual bool estimatesItself() const { return false; }
    /// True if a fit chooses its settings by holding out some of its rows. Copies of a row would fool it.
    virtual bool tunesItself() const { return estimatesItself(); }
};

using LearnerPtr = std::shared_ptr<const Learner>;

/// A learner's entry in the registry.
struct LearnerSpec {
    QString id;
    /// Short enough for a chart's label.
    QString name;
    /// The heading that it stands under in the window.
    QString group;
    /// One sentence.
    QString help;
    std::vector<Param> params;
    std::function<LearnerPtr(const Params&)> create;
};

/// LearnerSpec::create for a learner constructed from its Params.
template <typename T>
LearnerPtr construct(const Params& params)
{
    return std::make_shared<const T>(params);
}

Shape shapeOf(const Dataset& data, int rows);

} // namespace cawpe
