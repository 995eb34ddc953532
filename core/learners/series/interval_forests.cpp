#include "core/learners/series/holdout.h"
#include "core/learners/series/interval_features.h"
#include "core/learners/series/series_learners.h"
#include "core/learners/series/wide_forest.h"
#include "core/learners/storage/model_reader.h"
#include "core/learners/storage/model_writer.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

struct IntervalTree {
    std::vector<TimeSpan> spans;
    ClassTree tree;
};

template <typename Features>
class IntervalModel final : public SeriesModel {
public:
    IntervalModel(std::vector<IntervalTree> trees, int classes) : m_trees(std::move(trees)), m_classes(classes) {}

    Matrix votes(MatrixView series, const std::stop_token& stop) const override
    {
        const Features features(series);
        const std::vector<int> rows = indices(series.rows());
        Matrix votes(series.rows(), m_classes);
        for (const auto& [spans, tree] : m_trees) {
            throwIfStopped(stop);
            addTreeVotes(tree, features.of(spans), rows, votes);
        }
        return votes;
    }

    void write(ModelWriter& out) const override
    {
        out.kind(Features::Kind);
        out.count(m_trees.size());
        for (const auto& [spans, tree] : m_trees) {
            out.count(spans.size());
            for (const TimeSpan span : spans) {
                out.integer(span.start);
                out.integer(span.length);
            }
            tree.writeNodes(out);
        }
    }

    static SeriesModelPtr read(ModelReader& in, SeriesShape shape)
    {
        std::vector<IntervalTree> trees;
        for (int left = in.count(); left > 0; --left) {
            std::vector<TimeSpan> spans(in.integer(1, shape.channels * shape.length));
            for (TimeSpan& span : spans) {
                span.start = in.index(shape.channels * shape.length);
                span.length = in.integer(1, shape.length - span.start % shape.length);
            }
            ClassTree tree = ClassTree::read(in, Features::count(spans), shape.classes);
            trees.push_back({.spans = std::move(spans), .tree = std::move(tree)});
        }
        return std::make_shared<IntervalModel>(std::move(trees), shape.classes);
    }

private:
    std::vector<IntervalTree> m_trees;
    int m_classes;
};

/// Each tree sees the features of its own random spans of time.
template <typename Features>
class IntervalForest final : public SeriesLearner {
public:
    explicit IntervalForest(const Params& params) : SeriesLearner(params), m_trees(params.integer("trees")) {}

    Cost cost(const Shape& shape) const override
    {
        const double features = Features::typicalCount(shape.features);
        const double tries = Features::triedInANode(int(features)) * std::log2(shape.rows + 2);
        return {m_trees * shape.rows * (features * 4e-8 + tries * 6e-9),
                shape.rows * (28 * shape.features + 4 * m_trees)};
    }

private:
    SeriesFit fitSeries(const SeriesSet& train, Seed seed, const std::stop_token& stop) const override
    {
        const Features source(train.series);
        std::vector<IntervalTree> trees;
        Matrix heldOut(train.size(), train.classes);
        for (int tree = 0; tree < m_trees; ++tree) {
            Rng rng(seed.child(tree));
            std::vector<TimeSpan> spans = Features::draw(train.shape(), tree, rng);
            const Matrix features = source.of(spans);
            const Partition holdout = holdoutOf(train, tree, seed);
            std::vector<WeightedRow> cases;
            for (const int row : holdout.train)
                cases.push_back({row, train.labels[row], 1});
            const ClassTreeOptions options{.criterion = Criterion::Entropy,
                                           .features = Features::triedInANode(features.rows())};
            trees.push_back({std::move(spans), ClassTree::grow(RankedRows(features, train.labels, train.classes, stop),
                                                               std::move(cases), options, Seed{rng.next()}, stop)});
            addTreeVotes(trees.back().tree, features, holdout.test, heldOut);
        }
        return {std::make_shared<IntervalModel<Features>>(std::move(trees), train.classes), std::move(heldOut)};
    }

    int m_trees;
};

} // namespace

SeriesModelPtr readTimeSeriesForest(ModelReader& in, SeriesShape shape)
{
    return IntervalModel<SummaryFeatures>::read(in, shape);
}

SeriesModelPtr readRise(ModelReader& in, SeriesShape shape)
{
    return IntervalModel<SpectralFeatures>::read(in, shape);
}

LearnerSpec timeSeriesForestSpec()
{
    return SeriesLearner::describe({
        .id = "tsf",
        .name = tr("Time series forest"),
        .help = tr("Trees on the mean, spread and slope of random intervals."),
        .params = {holdoutTreesParam(500)},
        .create = construct<IntervalForest<SummaryFeatures>>,
    });
}

LearnerSpec riseSpec()
{
    return SeriesLearner::describe({
        .id = "rise",
        .name = tr("RISE"),
        .help = tr("Trees on the spectrum and autocorrelations of random intervals."),
        .params = {holdoutTreesParam(500)},
        .create = construct<IntervalForest<SpectralFeatures>>,
    });
}

} // namespace cawpe
