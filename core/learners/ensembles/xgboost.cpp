#include "core/data/present_classes.h"
#include "core/learners/ensembles/ensemble_learners.h"
#include "core/learners/ensembles/xgboost_booster.h"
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

    /// A category that training never saw counts as missing.
    float code(double value) const
    {
        const auto found = std::ranges::lower_bound(m_edges, value);
        const bool isKnown = m_isCategorical ? found != m_edges.end() && *found == value : !std::isnan(value);
        return isKnown ? float(found - m_edges.begin()) : float(Missing);
    }

private:
    bool m_isCategorical;
    /// The thresholds between the bins, or the categories.
    std::vector<double> m_edges;
};

Matrix coded(const std::vector<BinCoder>& coders, const Rows& rows, int first, int count, const std::stop_token& stop)
{
    Matrix cells(count, rows.featureCount());
    for (int feature = 0; feature < cells.cols(); ++feature) {
        throwIfStopped(stop);
        for (int i = 0; i < count; ++i)
            cells(i, feature) = coders[feature].code(rows.value(first + i, feature));
    }
    return cells;
}

class XgboostModel final : public Model {
public:
    XgboostModel(std::vector<BinCoder> coders, PresentClasses present, XgboostBooster booster, int rounds)
        : m_coders(std::move(coders)), m_present(std::move(present)), m_booster(std::move(booster)),
          m_batch(std::clamp(2'000'000 / (rounds * m_present.count() + int(m_coders.size())), 1, 4096))
    {
    }

    Matrix predict(const Rows& rows, const std::stop_token& stop) const override
    {
        Matrix probabilities(rows.size(), rows.classCount());
        for (int first = 0; first < rows.size(); first += m_batch) {
            const Matrix outputs =
                m_booster.predict(coded(m_coders, rows, first, std::min(m_batch, rows.size() - first), stop));
            for (int i = 0; i < outputs.rows(); ++i)
                spread(outputs.row(i), probabilities.row(first + i));
        }
        normaliseRows(probabilities);
        return probabilities;
    }

private:
    /// A lone output is the probability of the second class.
    void spread(std::span<const float> outputs, std::span<float> probabilities) const
    {
        const int skipped = m_present.count() - int(outputs.size());
        probabilities[m_present.label(0)] = 1 - outputs.front();
        for (int k = 0; k < std::ssize(outputs); ++k)
            probabilities[m_present.label(k + skipped)] = outputs[k];
    }

    std::vector<BinCoder> m_coders;
    PresentClasses m_present;
    XgboostBooster m_booster;
    /// So many rows take the library a few hundredths of a second.
    int m_batch;
};

class XgboostLearner final : public Learner {
public:
    explicit XgboostLearner(Params params) : m_params(std::move(params)) {}

    ModelPtr fit(const Rows& train, Seed seed, const std::stop_token& stop) const override
    {
        std::vector<BinCoder> coders = fitCoders(train, stop);
        PresentClasses present(train);
        XgboostTask task{.cells = coded(coders, train, 0, train.size(), stop),
                         .settings = settings(present.count(), seed),
                         .rounds = m_params.integer("rounds")};
        for (const BinCoder& coder : coders)
            task.isCategorical.push_back(coder.isCategorical());
        std::ranges::copy(present.placesOf(train), std::back_inserter(task.labels));
        return std::make_shared<const XgboostModel>(std::move(coders), std::move(present),
                                                    XgboostBooster::train(std::move(task), stop),
                                                    m_params.integer("rounds"));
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
