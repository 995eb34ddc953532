#pragma once

#include "core/learners/description.h"

namespace cawpe {

/// Receives a count of members or rounds, from 1, and the probabilities that so many give.
using StageVisitor = std::function<void(int count, const Matrix& probabilities)>;

/// An ensemble that can predict with its first members alone. Committees and boosted models are of this kind.
class StagedModel : public Model, public DescribedModel {
public:
    /// Boosting may stop before the rounds that were asked for.
    virtual int stageCount() const = 0;
    /// Visits every stage in order, in little more time than one predict().
    void predictStages(const Rows& rows, const StageVisitor& visit, const std::stop_token& stop) const;
    Matrix predict(const Rows& rows, const std::stop_token& stop) const final;
    /// Gives the loss after each stage.
    ModelDescription describe(const DescriptionRequest& request) const override;

protected:
    /// Rows x classes, before any stage.
    virtual Matrix startingScores(const Rows& rows) const { return {rows.size(), rows.classCount()}; }
    virtual void addStage(int stage, const Rows& rows, Matrix& scores, const std::stop_token& stop) const = 0;
    virtual void toProbabilities(Matrix& scores) const { normaliseRows(scores); }
};

} // namespace cawpe
