#pragma once

#include "core/learners/series/series_set.h"
#include "core/support/random.h"

namespace cawpe {

/// A piece of a training series.
struct Shapelet {
    int row;
    int start;
    /// Z-normalised.
    std::vector<float> points;
    int channel = 0;

    int width() const { return int(points.size()); }
};

/// shapelets x series: each one's least mean squared difference from a z-normalised window of its channel.
/// It is quickest with equal widths and channels side by side.
Matrix shapeletDistances(std::span<const Shapelet> shapelets, MatrixView series, int channels,
                         const std::stop_token& stop);
/// The start of the window that gives that distance, in its channel's points.
int bestMatch(const Shapelet& shapelet, std::span<const float> series);

/// How much a search may try.
struct ShapeletBudget {
    int mostCandidates;
    double products;

    /// The multiplications that one candidate costs, with its ranking counted as a few thousand more for each series.
    static double productsOfOne(double rows, double length) { return rows * (length * length / 6 + 3000); }
    /// Too little work still gets 100.
    int candidates(double rows, double length) const;
};

/// Measures random shapelets against every training series once, and ranks them on any subset of the rows.
class ShapeletSearch {
public:
    struct Ranked {
        /// Its place in candidates().
        int index;
        /// The information, in bits, that its best threshold gives on "its own class or another".
        float gain;
        /// The empty stretch around that threshold, as a share of the mean distance. It breaks ties.
        float margin;
    };

    /// `train` outlives this.
    ShapeletSearch(const SeriesSet& train, int candidates, Seed seed, const std::stop_token& stop);

    /// In order of width and channel.
    const std::vector<Shapelet>& candidates() const { return m_candidates; }
    const Matrix& distances() const { return m_distances; }
    /// Up to `perClass` for each class, best first, none overlapping a better one. Only `rows` supply or judge them.
    std::vector<Ranked> best(std::span<const int> rows, int perClass, const std::stop_token& stop) const;

private:
    Ranked judge(int candidate, const std::vector<char>& isUsed, const std::vector<int>& classSizes, int size) const;

    const SeriesSet& m_train;
    std::vector<Shapelet> m_candidates;
    Matrix m_distances;
    /// For each candidate, the rows from nearest to farthest.
    std::vector<std::vector<int>> m_orders;
    /// k log2 k for each count k.
    std::vector<double> m_terms;
};

} // namespace cawpe
