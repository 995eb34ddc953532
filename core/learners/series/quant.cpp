#include "core/learners/series/holdout.h"
#include "core/learners/series/quantile_features.h"
#include "core/learners/series/series_learners.h"
#include "core/learners/series/wide_forest.h"
#include "core/learners/storage/model_writer.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

class QuantModel final : public SeriesModel {
public:
    QuantModel(std::vector<ClassTree> trees, SeriesShape shape) : m_trees(std::move(trees)), m_shape(shape) {}

    Matrix votes(MatrixView series, const std::stop_token& stop) const override
    {
        return treeVotes(m_trees, quantileFeatures(series, m_shape.channels, stop), m_shape.classes, stop);
    }

    void write(ModelWriter& out) const override
    {
        out.kind("quant");
        writeTrees(m_trees, out);
    }

private:
    std::vector<ClassTree> m_trees;
    SeriesShape m_shape;
};

class QuantLearner final : public SeriesLearner {
public:
    explicit QuantLearner(const Params& params) : SeriesLearner(params), m_trees(params.integer("trees")) {}

    Cost cost(const Shape& shape) const override
    {
        const double cells = shape.rows * 9 * shape.features;
        return {cells * 2e-8 + m_trees * std::log2(shape.rows + 2) * (cells * 2e-11 + shape.rows * 1e-8), 8 * cells};
    }

private:
    SeriesFit fitSeries(const SeriesSet& train, Seed seed, const std::stop_token& stop) const override
    {
        const Matrix features = quantileFeatures(train.series, train.channels, stop);
        const WideTreeGrower grower(features, train.labels, train.classes, seed, stop);
        std::vector<ClassTree> trees;
        Matrix heldOut(train.size(), train.classes);
        for (int tree = 0; tree < m_trees; ++tree) {
            const Partition holdout = holdoutOf(train, tree, seed);
            trees.push_back(grower.grow(holdout.train, seed.child(tree), stop));
            addTreeVotes(trees.back(), features, holdout.test, heldOut);
        }
        return {std::make_shared<QuantModel>(std::move(trees), train.shape()), std::move(heldOut)};
    }

    int m_trees;
};

} // namespace

SeriesModelPtr readQuant(ModelReader& in, SeriesShape shape)
{
    return std::make_shared<QuantModel>(
        readTrees(in, shape.channels * quantileFeatureCount(shape.length), shape.classes), shape);
}

LearnerSpec quantSpec()
{
    return SeriesLearner::describe({
        .id = "quant",
        .name = tr("QUANT"),
        .help = tr("Extremely randomised trees on the quantiles of fixed intervals of a series, its differences and "
                   "its spectrum."),
        .params = {holdoutTreesParam(200)},
        .create = construct<QuantLearner>,
    });
}

} // namespace cawpe
