#include "core/learners/ensembles/staged_model.h"

namespace cawpe {

void StagedModel::predictStages(const Rows& rows, const StageVisitor& visit, const std::stop_token& stop) const
{
    Matrix scores = startingScores(rows);
    Matrix probabilities;
    for (int stage = 0; stage < stageCount(); ++stage) {
        throwIfStopped(stop);
        addStage(stage, rows, scores, stop);
        probabilities = scores;
        toProbabilities(probabilities);
        visit(stage + 1, probabilities);
    }
}

Matrix StagedModel::predict(const Rows& rows, const std::stop_token& stop) const
{
    Matrix scores = startingScores(rows);
    for (int stage = 0; stage < stageCount(); ++stage) {
        throwIfStopped(stop);
        addStage(stage, rows, scores, stop);
    }
    toProbabilities(scores);
    return scores;
}

} // namespace cawpe
