#pragma once

#include "core/learners/description.h"
#include "core/learners/numeric/encoder.h"

namespace cawpe {

/// Encoded training rows.
struct Examples {
    Matrix inputs;
    std::vector<int> labels;
    int classes;
    /// By position, as are the labels.
    RowFacts facts;

    int size() const { return inputs.rows(); }
    int width() const { return inputs.cols(); }
    /// The rows of each class, ascending.
    std::vector<std::vector<int>> byClass() const;
    /// So many rows, or all of them, in a random order.
    std::vector<int> randomRows(int count, Seed seed) const;
    Examples subset(const std::vector<int>& rows) const;
};

/// A model of encoded rows.
class EncodedModel {
public:
    virtual ~EncodedModel() = default;
    /// rows x the classes of its Examples.
    virtual Matrix probabilities(MatrixView inputs, const std::stop_token& stop) const = 0;
    /// See Model::heldOut().
    virtual Matrix heldOut() const { return {}; }
    /// See Model::write(). Its kind is one that encodedKind() knows.
    virtual void write(ModelWriter& out) const = 0;

    /// See ModelDescription::chosen.
    virtual QMap<QString, QString> chosen() const { return {}; }
    /// Of a linear model, classes x inputs: how each class's log-probability moves with each input, give or take a
    /// term that the classes share.
    virtual Matrix slopes() const { return {}; }
    /// The training rows that vote on one row, nearest first.
    virtual std::vector<ModelDescription::Neighbour> voters(MatrixView, const std::stop_token&) const { return {}; }
};

using EncodedModelPtr = std::unique_ptr<const EncodedModel>;

/// A learner that works on numbers. This part encodes the rows and sets aside the classes that are absent.
class NumericLearner : public Learner {
public:
    explicit NumericLearner(Scaling scaling) : m_scaling(scaling) {}
    ModelPtr fit(const Rows& train, Seed seed, const std::stop_token& stop) const final;

protected:
    /// `examples` has at least one input and two classes, and every class occurs.
    virtual EncodedModelPtr learn(Examples examples, Seed seed, const std::stop_token& stop) const = 0;
    /// Adds the encoder's time and memory to a learner's own.
    static Cost withEncoding(const Shape& shape, Cost cost);

private:
    ModelPtr fitCoded(const Rows& train, Seed seed, const std::stop_token& stop) const;

    Scaling m_scaling;
};

/// The setting "scaling". The first of `choices` is its default.
Param scalingParam(const std::vector<Scaling>& choices);
Scaling scalingOf(const Params& params);

} // namespace cawpe
