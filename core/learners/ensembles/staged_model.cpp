#include "core/learners/ensembles/staged_model.h"

#include "core/metrics/metrics.h"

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

ModelDescription StagedModel::describe(const DescriptionRequest& request) const
{
    if (request.heldOut.size() == 0)
        return {};
    const std::vector<int> counts = request.train.classCounts();
    const auto lossByStage = [&](const Rows& rows) {
        const std::vector<int> labels = rows.labels();
        std::vector<double> losses;
        predictStages(
            rows,
            [&](int, const Matrix& probabilities) {
                losses.push_back(
                    pooledScore(Metric::Nll, {{.labels = labels, .probabilities = probabilities}}, counts));
            },
            request.stop);
        return losses;
    };
    return {.trainLossByRound = lossByStage(request.train), .heldOutLossByRound = lossByStage(request.heldOut)};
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
