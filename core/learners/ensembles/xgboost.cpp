#include "core/data/present_classes.h"
#include "core/learners/ensembles/ensemble_learners.h"
#include "core/learners/ensembles/tree_sum.h"
#include "core/learners/ensembles/xgboost_library.h"
#include "core/learners/trees/binned_column.h"
#include "core/learners/trees/cart.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

/// Turns a cell into the number of its bin. The library's floats then lose nothing of huge or closely spaced values,
/// and its cuts fall midway between training values, as those of its exact method do.
class BinCoder {
public:
    BinCoder(const RankedColumn& column, int bins) : m_isCategorical(column.isCategorical)
    {
        const BinnedColumn groups = binned(column, bins);
        for (int bin = m_isCategorical ? 0 : 1; bin < groups.missingBin(); ++bin) {
            const int rank = groups.firstRanks[bin];
            m_edges.push_back(m_isCategorical ? column.values[rank]
                                              : thresholdBetween(column.values[rank - 1], column.values[rank]));
        }
    }

    /// A single category cannot be told from the rest, and the library refuses a categorical feature with none.
    bool isCategorical() const { return m_isCategorical && m_edges.size() > 1; }

    /// `value` is missing, or one of the column's.
    float code(double value) const
    {
        return std::isnan(value) ? float(Missing) : float(std::ranges::lower_bound(m_edges, value) - m_edges.begin());
    }

    /// The test of cells that sends left those whose codes take a node's branch `yes`.
    TreeTest testOf(const XgboostNode& node) const
    {
        constexpr double Infinity = std::numeric_limits<double>::infinity();
        const int edge = isCategorical() ? int(node.value) : int(std::ceil(node.value)) - 1;
        const bool parts = isCategorical() || (!m_isCategorical && edge < std::ssize(m_edges));
        return {.threshold = edge < 0 ? -Infinity
                             : parts  ? m_edges[edge]
                                      : Infinity,
                .feature = node.feature,
                .isCategorical = isCategorical(),
                .missingGoLeft = node.missing == node.yes};
    }

private:
    bool m_isCategorical;
    /// The thresholds between the bins, or the categories.
    std::vector<double> m_edges;
};

Matrix binCodes(const std::vector<BinCoder>& coders, const Rows& rows, const std::stop_token& stop)
{
    Matrix cells(rows.size(), rows.featureCount());
    for (int feature = 0; feature < cells.cols(); ++feature) {
        throwIfStopped(stop);
        for (int i = 0; i < rows.size(); ++i)
            cells(i, feature) = coders[feature].code(rows.value(i, feature));
    }
    return cells;
}

/// The same tree over the cells themselves, so that predicting and storing need no library.
RegressionTree converted(const XgboostTree& grown, const std::vector<BinCoder>& coders)
{
    RegressionTree tree;
    std::vector<int> sources{0};
    for (int place = 0; place < tree.shape.size(); ++place) {
        const XgboostNode& node = grown[sources[place]];
        if (node.feature < 0) {
            tree.shape.setLeaf(place, int(tree.leafValues.size()));
            tree.leafValues.push_back(node.value);
        } else {
            tree.shape.split(place, coders[node.feature].testOf(node));
            sources.insert(sources.end(), {node.yes, node.no});
        }
    }
    return tree;
}

ModelPtr modelOf(std::vector<RegressionTree> trees, const PresentClasses& present, int classes)
{
    std::vector<float> start(classes, -std::numeric_limits<float>::infinity());
    std::vector<int> grown;
    for (int place = 0; place < present.count(); ++place) {
        start[present.label(place)] = 0;
        if (place > 0 || present.count() != 2)
            grown.push_back(present.label(place));
    }
    return std::make_shared<const TreeSum>(std::move(start), std::move(grown), std::move(trees));
}

class XgboostLearner final : public Learner {
public:
    explicit XgboostLearner(Params params) : m_params(std::move(params)) {}

    ModelPtr fit(const Rows& train, Seed seed, const std::stop_token& stop) const override
    {
        return fitWithCodedCategories(train, seed, stop, [&](const Rows& coded) { return boost(coded, seed, stop); });
    }

    Cost cost(const Shape& shape) const override
    {
        const double trees = m_params.integer("rounds") * (shape.classes > 2 ? shape.classes : 1);
        const double leaves = std::clamp(shape.rows / (30 * shape.classes), 2.0, std::exp2(m_params.integer("depth")));
        const double bins = shape.features * std::min<double>(m_params.integer("bins"), shape.rows / 2);
        const double perTree =
            12e3 + shape.rows * (20 + 0.25 * shape.features * (1 + std::log2(leaves))) + 4 * leaves * bins;
        return {1.3e-9 * trees * perTree + 3 * rankingCost(shape).seconds,
                shape.rows * (30 * shape.features + 24 * shape.classes) + 32 * bins * std::max(8.0, leaves) +
                    trees * (800 + 100 * leaves)};
    }

private:
    ModelPtr boost(const Rows& train, Seed seed, const std::stop_token& stop) const
    {
        const std::vector<BinCoder> coders = fitCoders(train, stop);
        const PresentClasses present(train);
        XgboostTask task{.cells = binCodes(coders, train, stop),
                         .settings = settings(present.count(), seed),
                         .rounds = m_params.integer("rounds")};
        for (const BinCoder& coder : coders)
            task.isCategorical.push_back(coder.isCategorical());
        std::ranges::copy(present.placesOf(train), std::back_inserter(task.labels));
        std::vector<RegressionTree> trees;
        for (const XgboostTree& grown : growWithXgboost(std::move(task), stop))
            trees.push_back(converted(grown, coders));
        return modelOf(std::move(trees), present, train.classCount());
    }

    std::vector<BinCoder> fitCoders(const Rows& train, const std::stop_token& stop) const
    {
        std::vector<BinCoder> coders;
        for (const RankedColumn& column : RankedRows(train, stop).columns) {
            throwIfStopped(stop);
            coders.emplace_back(column, m_params.integer("bins"));
        }
        return coders;
    }

    QMap<QString, QString> settings(int classes, Seed seed) const
    {
        // Softmax over two classes grows two mirrored trees, each with twice the curvature of the logistic loss.
        // One logistic tree with these two limits halved is the same model.
        const double scale = classes > 2 ? 1 : 0.5;
        QMap<QString, QString> all{{"objective", classes > 2 ? "multi:softprob" : "binary:logistic"},
                                   {"lambda", exactNumber(scale * m_params.real("penalty"))},
                                   {"min_child_weight", exactNumber(scale * m_params.real("leaf"))},
                                   {"base_score", "0.5"},
                                   {"tree_method", "hist"},
                                   {"max_bin", QString::number(4 * m_params.integer("bins"))},
                                   {"max_cat_to_onehot", QString::number(MostBins + 1)},
                                   {"eta", m_params.text("rate")},
                                   {"max_depth", QString::number(m_params.integer("depth"))},
                                   {"subsample", m_params.text("rows")},
                                   {"colsample_bytree", m_params.text("columns")},
                                   {"seed", QString::number(seed.child(0).value >> 33)}};
        if (classes > 2)
            all["num_class"] = QString::number(classes);
        return all;
    }

    Params m_params;
};

} // namespace

LearnerSpec xgboostSpec()
{
    return {"xgboost",
            tr("XGBoost"),
            tr("Boosting"),
            tr("Regularised gradient boosting of trees, by the XGBoost library."),
            {roundsParam(500), rateParam(0.1), depthParam(4, 1, 20),
             Param::real("leaf", tr("Weight in a leaf"), 1, 0, 1e6,
                         tr("The least sum of curvatures in a leaf. Rows that are already certain add little to it.")),
             penaltyParam(1), rowShareParam(0.8), columnShareParam(0.8), binsParam(64)},
            construct<XgboostLearner>};
}

} // namespace cawpe
