#include "core/learners/ensembles/ensemble_learners.h"
#include "core/learners/registry.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

/// The p-value of a one-way analysis of variance of a numeric feature over the classes.
double anovaP(const Rows& train, int feature)
{
    struct Sums {
        double count = 0;
        double mean = 0;
    };
    double largest = 0;
    for (int i = 0; i < train.size(); ++i)
        largest = std::fmax(largest, std::abs(train.value(i, feature)));
    std::vector<Sums> classes(train.classCount());
    Sums all;
    double within = 0;
    double total = 0;
    // Welford's updates, on values scaled so that no square overflows.
    const auto add = [](Sums& sums, double value) {
        const double step = value - sums.mean;
        sums.mean += step / ++sums.count;
        return step * (value - sums.mean);
    };
    for (int i = 0; i < train.size(); ++i) {
        if (const double value = train.value(i, feature) / largest; !std::isnan(value)) {
            within += add(classes[train.label(i)], value);
            total += add(all, value);
        }
    }
    const auto groups = double(std::ranges::count_if(classes, [](const Sums& sums) { return sums.count > 0; }));
    if (groups < 2 || all.count <= groups || total <= within)
        return 1;
    // Paulson's (1942) normal approximation to the F distribution.
    const double root =
        std::cbrt((total - within) / (groups - 1) / (std::max(within, 1e-12 * total) / (all.count - groups)));
    const double a = 2 / (9 * (groups - 1));
    const double b = 2 / (9 * (all.count - groups));
    return std::erfc(((1 - b) * root - (1 - a)) / std::sqrt(2 * (b * root * root + a))) / 2;
}

class FeatureSelection final : public Learner {
public:
    explicit FeatureSelection(const Params& params)
        : m_base(createLearner(params.learner("base"))), m_falseShare(params.real("false")),
          m_fewest(params.integer("fewest")), m_most(params.integer("most"))
    {
    }

    ModelPtr fit(const Rows& train, Seed seed, const std::stop_token& stop) const override
    {
        return fitOnFeatures(*m_base, train, selected(train, stop), seed, stop);
    }

    Cost cost(const Shape& shape) const override
    {
        const double kept = std::min<double>(m_most, shape.features);
        const Cost base = m_base->cost({shape.rows, kept, shape.inputs - shape.features + kept, shape.classes});
        return {base.seconds + 2e-8 * shape.rows * shape.features, base.bytes + 16 * shape.features};
    }

private:
    /// Every category, and the numbers that Benjamini and Hochberg's (1995) rule passes. Ascending.
    std::vector<int> selected(const Rows& train, const std::stop_token& stop) const
    {
        std::vector<int> kept;
        std::vector<std::pair<double, int>> ranked;
        for (int feature = 0; feature < train.featureCount(); ++feature) {
            throwIfStopped(stop);
            if (train.column(feature).isCategorical())
                kept.push_back(feature);
            else
                ranked.emplace_back(anovaP(train, feature), feature);
        }
        std::ranges::sort(ranked);
        int passed = std::min(m_most, int(ranked.size()));
        while (passed > m_fewest && ranked[passed - 1].first > m_falseShare * passed / double(ranked.size()))
            --passed;
        for (const auto& [p, feature] : std::span(ranked).first(passed))
            kept.push_back(feature);
        std::ranges::sort(kept);
        return kept;
    }

    LearnerPtr m_base;
    double m_falseShare;
    int m_fewest;
    int m_most;
};

} // namespace

LearnerSpec featureSelectionSpec()
{
    return {"selected-features",
            tr("Selected features"),
            tr("Linear and Gaussian"),
            tr("Fits a learner on the numbers that clearly differ between the classes. It suits tables with more "
               "columns than rows."),
            {baseParam("logistic:penalty=2"),
             Param::real("false", tr("False discoveries"), 0.2, 0.001, 1,
                         tr("The share of the kept numbers that may be there by chance.")),
             Param::integer("fewest", tr("Fewest kept"), 5, 1, 100000, tr("So many are kept even if none stands out.")),
             Param::integer("most", tr("Most kept"), 200, 1, 100000, tr("No more numbers than this are kept."))},
            construct<FeatureSelection>};
}

} // namespace cawpe
