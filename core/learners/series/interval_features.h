#pragma once

#include "core/learners/series/series_set.h"
#include "core/support/random.h"

namespace cawpe {

// The features of one tree of an interval forest, as features x series. The series outlive these objects.
// A span lies within one channel, and its start counts the points of the channels before it.

/// The time series forest's: each span's mean, standard deviation and least-squares slope.
class SummaryFeatures {
public:
    static constexpr std::string_view Kind = "tsf";

    static std::vector<TimeSpan> draw(SeriesShape shape, int tree, Rng& rng);
    static int count(std::span<const TimeSpan> spans) { return 3 * int(spans.size()); }
    static int triedInANode(int features) { return features; }
    static double typicalCount(double length) { return 3 * std::sqrt(length); }

    explicit SummaryFeatures(MatrixView series);
    Matrix of(std::span<const TimeSpan> spans) const;

private:
    struct Sums {
        double points = 0;
        double squares = 0;
        /// Of each point times its time.
        double moments = 0;
    };

    int m_rows;
    /// For each time, every series' sums over the points before it.
    std::vector<Sums> m_sums;
};

/// RISE's: one span's autocorrelations, partial autocorrelations and spectrum.
class SpectralFeatures {
public:
    static constexpr std::string_view Kind = "rise";

    static std::vector<TimeSpan> draw(SeriesShape shape, int tree, Rng& rng);
    static int count(std::span<const TimeSpan> spans);
    static int triedInANode(int features) { return int(std::sqrt(features)) + 1; }
    static double typicalCount(double length) { return 16 + length / 3; }

    explicit SpectralFeatures(MatrixView series) : m_series(series) {}
    Matrix of(std::span<const TimeSpan> spans) const;

private:
    MatrixView m_series;
};

} // namespace cawpe
