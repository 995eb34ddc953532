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

/// Turns rows into numbers, by what it learned from its training rows alone.
/// - Three or more categories are one-hot encoded, two make one input, and a constant feature makes none. A blank is a
///   category, and one that training never saw counts as the mode.
/// - A blank number becomes the mean. One more input marks it if the blanks follow the class, or are all that varies.
///   Marks for blanks at random would only blur distances.
class Encoder {
public:
    /// Inputs are clamped to this size, which keeps their sums and powers finite.
    static constexpr double Limit = 1e5;

    /// What an input stands for.
    struct Meaning {
        QString name;
        /// How far it moves for one standard deviation of a number, or for being in a category.
        double step;
        /// Its standard deviation, in steps.
        double spread = 1;
    };

    Encoder(const Rows& train, Scaling scaling, const std::stop_token& stop);
    Encoder(ModelReader& in, const Dataset& data);

    /// The number of inputs, which may be 0.
    int width() const { return int(m_inputs.size()); }
    /// rows x width().
    Matrix encode(const Rows& rows, const std::stop_token& stop) const;
    /// Of each input, given the training rows again.
    std::vector<Meaning> meanings(const Rows& train, const std::stop_token& stop) const;
    void write(ModelWriter& out) const;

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
        /// What stands in for a blank number, or for an unknown category.
        double substitute;
        /// For each category and then for a blank, the indicator that it sets, from 0, or -1 for none. Empty for a
        /// number. To mark a number's blanks, all its values count as one category.
        std::vector<int> indicators;
        std::optional<RankCurve> ranks;

        QString nameOfIndicator(int indicator, const Column& column) const;
    };

    void addNumber(int feature, std::vector<double>& cells, Scaling scaling);
    /// `counts` holds the rows of each category, and then the blank ones.
    void addCategories(int feature, const std::vector<int>& counts, Scaling scaling);
    void readFeature(ModelReader& in, const Dataset& data);
    void encodeFeature(const Feature& feature, std::span<const double> cells, Matrix& byInput) const;

    std::vector<Feature> m_features;
    std::vector<Input> m_inputs;
};

} // namespace cawpe
