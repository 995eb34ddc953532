#pragma once

#include "core/data/rows.h"
#include "core/learners/numeric/rank_curve.h"
#include "core/support/matrix.h"

#include <optional>
#include <stop_token>

namespace cawpe {

enum class Scaling {
    MinMax,   ///< The training range becomes 0 to 1.
    Standard, ///< Mean 0 and variance 1.
    Shared,   ///< All inputs shrink by one factor, so that distances keep their proportions.
    Rank,     ///< Numbers become their ranks, which tames outliers and skew, and are then standardised.
};

/// Turns rows into numbers, by what it learned from its training rows alone. A missing cell becomes the mean or the
/// mode, and a category that training never saw counts as missing. Three or more categories are one-hot encoded, two
/// make one input, and a constant feature makes none.
class Encoder {
public:
    /// Inputs are clamped to this size, which keeps their sums and powers finite.
    static constexpr double Limit = 1e5;

    Encoder(const Rows& train, Scaling scaling, const std::stop_token& stop);

    /// The number of inputs, which may be 0.
    int width() const { return int(m_inputs.size()); }
    /// rows x width().
    Matrix encode(const Rows& rows, const std::stop_token& stop) const;

private:
    /// A number x, halved so that no difference overflows, becomes (x / 2 - origin) / unit. An indicator is 0 or 1.
    struct Input {
        double origin;
        double unit;

        float operator()(double value) const { return float(std::clamp((value / 2 - origin) / unit, -Limit, Limit)); }
    };

    struct Feature {
        int index;
        int firstInput;
        int inputCount;
        double substitute;
        /// For each category, the indicator that it sets, from 0, or -1 for none. Empty for a number.
        std::vector<int> indicators;
        std::optional<RankCurve> ranks;
    };

    void addNumber(int feature, std::vector<double>& cells, Scaling scaling);
    void addCategories(int feature, std::span<const double> cells, int categories, Scaling scaling);
    void encodeFeature(const Feature& feature, std::span<const double> cells, Matrix& byInput) const;

    std::vector<Feature> m_features;
    std::vector<Input> m_inputs;
};

} // namespace cawpe
