#include "core/learners/series/holdout.h"
#include "core/learners/series/ridge.h"
#include "core/learners/series/series_learners.h"
#include "core/learners/series/shapelets.h"
#include "core/learners/series/wide_forest.h"
#include "core/learners/storage/model_reader.h"
#include "core/learners/storage/model_writer.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr int MostShapelets = 1000;
constexpr int Trees = 500;
constexpr int TreesInAFold = 50;

Matrix pickColumns(MatrixView source, std::span<const int> columns)
{
    Matrix picked(source.rows(), int(columns.size()));
    for (int row = 0; row < source.rows(); ++row)
        std::ranges::transform(columns, picked.row(row).begin(), [&](int column) { return source(row, column); });
    return picked;
}

/// The mean of a ridge classifier and a forest. Distances are shapelets x series.
class DistanceClassifier {
public:
    DistanceClassifier(MatrixView distances, const std::vector<int>& labels, const RowFacts& facts, int classes,
                       int trees, Seed seed, const std::stop_token& stop)
        : m_ridge(fitRidge([&](std::span<const int> rows) { return pickColumns(distances, rows); }, labels, facts,
                           classes, seed, stop)
                      .ridge)
    {
        const WideTreeGrower grower(distances, labels, classes, seed, stop);
        const std::vector<int> rows = indices(distances.cols());
        for (int tree = 0; tree < trees; ++tree)
            m_trees.push_back(grower.grow(rows, seed.child(tree), stop));
    }

    DistanceClassifier(ModelReader& in, int shapelets, int classes)
        : m_ridge(Ridge::read(in, shapelets, classes)), m_trees(readTrees(in, shapelets, classes))
    {
    }

    void write(ModelWriter& out) const
    {
        m_ridge.write(out);
        writeTrees(m_trees, out);
    }

    Matrix votes(MatrixView distances, const std::stop_token& stop) const
    {
        Matrix votes = treeVotes(m_trees, distances, m_ridge.classCount(), stop);
        normaliseRows(votes);
        addToPickedRows(votes, indices(votes.rows()), m_ridge.probabilities(distances));
        return votes;
    }

private:
    Ridge m_ridge;
    std::vector<ClassTree> m_trees;
};

class ShapeletModel final : public SeriesModel {
public:
    ShapeletModel(std::vector<Shapelet> shapelets, int channels, DistanceClassifier classifier)
        : m_shapelets(std::move(shapelets)), m_channels(channels), m_classifier(std::move(classifier))
    {
    }

    Matrix votes(MatrixView series, const std::stop_token& stop) const override
    {
        return m_classifier.votes(shapeletDistances(m_shapelets, series, m_channels, stop), stop);
    }

    void write(ModelWriter& out) const override
    {
        out.kind("shapelet-transform");
        out.count(m_shapelets.size());
        for (const Shapelet& shapelet : m_shapelets) {
            out.floats(shapelet.points);
            out.integer(shapelet.channel);
        }
        m_classifier.write(out);
    }

private:
    std::vector<Shapelet> m_shapelets;
    int m_channels;
    DistanceClassifier m_classifier;
};

/// The candidates that `rows` select, in order of width.
std::vector<int> chooseShapelets(const ShapeletSearch& search, std::span<const int> rows, int classes,
                                 const std::stop_token& stop)
{
    const int wanted = std::min(10 * int(rows.size()), MostShapelets);
    std::vector<int> chosen;
    for (const ShapeletSearch::Ranked& ranked : search.best(rows, std::max(wanted / classes, 1), stop))
        chosen.push_back(ranked.index);
    std::ranges::sort(chosen);
    return chosen;
}

/// A cross-validation that chooses the shapelets again in each fold. Their distances are measured only once.
Matrix heldOutShapeletVotes(const ShapeletSearch& search, const SeriesSet& train, Seed seed,
                            const std::stop_token& stop)
{
    Matrix votes(train.size(), train.classes);
    const Folds folds(train.labels, train.facts, HoldoutFolds, seed);
    for (int fold = 0; fold < folds.count(); ++fold) {
        const std::vector<int> kept = folds.train(fold);
        const std::vector<int> left = folds.test(fold);
        const Matrix distances = pickRows(search.distances(), chooseShapelets(search, kept, train.classes, stop));
        if (distances.rows() == 0)
            continue;
        const DistanceClassifier classifier(pickColumns(distances, kept), pickLabels(train.labels, kept),
                                            train.facts.withRows(kept), train.classes, TreesInAFold, seed.child(fold),
                                            stop);
        addToPickedRows(votes, left, classifier.votes(pickColumns(distances, left), stop));
    }
    return votes;
}

class ShapeletLearner final : public SeriesLearner {
public:
    explicit ShapeletLearner(const Params& params)
        : SeriesLearner(params), m_budget{params.integer("candidates"), params.real("work") * 1e9}
    {
    }

    Cost cost(const Shape& shape) const override
    {
        const double candidates = m_budget.candidates(shape.rows, shape.features);
        const Cost ridge = Ridge::cost(shape.rows, MostShapelets);
        return {candidates * ShapeletBudget::productsOfOne(shape.rows, shape.features) * 3e-11 + 9 * ridge.seconds +
                    shape.rows * 3e-4,
                candidates * (8 * shape.rows + 2 * shape.features) + ridge.bytes};
    }

private:
    SeriesFit fitSeries(const SeriesSet& train, Seed seed, const std::stop_token& stop) const override
    {
        const ShapeletSearch search(train, m_budget.candidates(train.size(), train.length()), seed.child(0), stop);
        const std::vector<int> chosen = chooseShapelets(search, indices(train.size()), train.classes, stop);
        std::vector<Shapelet> shapelets;
        for (const int candidate : chosen)
            shapelets.push_back(search.candidates()[candidate]);
        DistanceClassifier classifier(pickRows(search.distances(), chosen), train.labels, train.facts, train.classes,
                                      Trees, seed.child(1), stop);
        return {std::make_shared<ShapeletModel>(std::move(shapelets), train.channels, std::move(classifier)),
                heldOutShapeletVotes(search, train, seed.child(2), stop)};
    }

    ShapeletBudget m_budget;
};

} // namespace

SeriesModelPtr readShapeletTransform(ModelReader& in, SeriesShape shape)
{
    std::vector<Shapelet> shapelets(in.count());
    ModelReader::require(!shapelets.empty());
    for (Shapelet& shapelet : shapelets) {
        shapelet.points = in.floats();
        shapelet.channel = in.index(shape.channels);
        ModelReader::require(shapelet.width() >= 1 && shapelet.width() <= shape.length);
    }
    DistanceClassifier classifier(in, int(shapelets.size()), shape.classes);
    return std::make_shared<ShapeletModel>(std::move(shapelets), shape.channels, std::move(classifier));
}

LearnerSpec shapeletTransformSpec()
{
    return SeriesLearner::describe({
        .id = "shapelet-transform",
        .name = tr("Shapelet transform"),
        .help =
            tr("Finds short shapes that tell the classes apart, and classifies a series by how well it matches each."),
        .params = {Param::integer("candidates", tr("Candidates"), 10000, 10, 1000000,
                                  tr("How many random pieces of the training series are tried.")),
                   Param::real("work", tr("Work"), 50, 0.01, 1e6,
                               tr("Billions of multiplications for the search. Data that needs more gets fewer "
                                  "candidates, but at least 100."))},
        .create = construct<ShapeletLearner>,
    });
}

} // namespace cawpe
