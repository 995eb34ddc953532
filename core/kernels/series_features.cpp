#include "core/kernels/series_features.h"

#include "core/kernels/series_lanes.h"

#include <bit>
#include <cmath>

namespace cawpe::kernels {
namespace {

/// Writes one vector of series' features.
struct FeatureWriter {
    Target features;
    int count;

    void write(int feature, Floats values) const { storeUpTo(features.at(feature, 0).data, count, values); }
};

Floats squareRoot(Floats values)
{
    float each[Lanes];
    store(each, values);
    for (float& value : each)
        value = std::sqrt(value);
    return load(each);
}

Floats quotientOrZero(Floats dividend, Floats divisor, float leastDivisor)
{
    return (divisor > leastDivisor ? dividend : Floats{}) / larger(divisor, splat(leastDivisor));
}

/// Loads each vector's worth of series into `points` and calls body(writer).
template <typename Body>
void forEachVector(Block series, Floats* points, Target features, Body body)
{
    for (int first = 0; first < series.rows; first += Lanes) {
        const float* starts[Lanes];
        for (int lane = 0; lane < Lanes; ++lane)
            starts[lane] = series.data + std::min(first + lane, series.rows - 1) * series.rowStep;
        loadSeries(starts, series.cols, points);
        body(FeatureWriter{features.at(0, first), series.rows - first});
    }
}

template <int Biases>
void writeShares(const Floats* outputs, int count, const float* biases, const FeatureWriter& writer, int feature)
{
    Ints above[Biases]{};
    for (int t = 0; t < count; ++t) {
#pragma GCC unroll 8
        for (int b = 0; b < Biases; ++b)
            above[b] = outputs[t] > biases[b] ? above[b] + 1 : above[b];
    }
#pragma GCC unroll 8
    for (int b = 0; b < Biases; ++b)
        writer.write(feature + b, __builtin_convertvector(above[b], Floats) * (1.0F / float(count)));
}

void writeExtremes(const Floats* outputs, int count, const FeatureWriter& writer, int feature)
{
    Floats least = outputs[0];
    Floats greatest = outputs[0];
    for (int t = 1; t < count; ++t) {
        least = smaller(least, outputs[t]);
        greatest = larger(greatest, outputs[t]);
    }
    writer.write(feature, least);
    writer.write(feature + 1, greatest);
}

/// Batcher's merge exchange (Knuth's algorithm 5.2.2M), whose comparisons do not depend on the values.
void sortLanes(Floats* values, int count)
{
    const int top = int(std::bit_floor(unsigned(std::max(count - 1, 1))));
    for (int p = top; p > 0; p /= 2) {
        for (int q = top, start = 0, gap = p; gap > 0; gap = q - p, q /= 2, start = p) {
            for (int i = start; i + gap < count; ++i, i += (i & p) == start ? 0 : p) {
                const Floats low = smaller(values[i], values[i + gap]);
                values[i + gap] = larger(values[i], values[i + gap]);
                values[i] = low;
            }
        }
    }
}

constexpr int ProductsAtOnce = 8;

/// The dot products of `pattern` with the windows at points, points + 1, ...
template <typename Pattern>
[[gnu::always_inline]] inline void slidingProducts(const Pattern* pattern, int width, const Floats* points,
                                                   Floats (&products)[ProductsAtOnce])
{
#pragma GCC unroll 8
    for (Floats& product : products)
        product = Floats{};
    for (int t = 0; t < width; ++t) {
#pragma GCC unroll 8
        for (int k = 0; k < ProductsAtOnce; ++k)
            products[k] += pattern[t] * points[t + k];
    }
}

/// Pearson's correlation of the centred series without its end and without its start. `products` starts at lag 0.
void writeCorrelations(const Floats* points, int length, const Floats* products, int lags, const FeatureWriter& writer)
{
    Floats headSum{};
    Floats tailSum{};
    Floats headSquares = products[0];
    Floats tailSquares = products[0];
    for (int lag = 1; lag <= lags; ++lag) {
        headSum -= points[length - lag];
        tailSum -= points[lag - 1];
        headSquares -= points[length - lag] * points[length - lag];
        tailSquares -= points[lag - 1] * points[lag - 1];
        const float share = 1.0F / float(length - lag);
        const Floats spreads = (headSquares - headSum * headSum * share) * (tailSquares - tailSum * tailSum * share);
        writer.write(lag - 1, quotientOrZero(products[lag] - headSum * tailSum * share, squareRoot(magnitude(spreads)),
                                             float(FlatVariance * length)));
    }
}

/// Durbin and Levinson's recursion. `correlations` starts at lag 0.
void writePartialCorrelations(const Floats* correlations, int lags, Floats* model, const FeatureWriter& writer)
{
    Floats error = splat(1);
    for (int lag = 1; lag <= lags; ++lag) {
        Floats unexplained = correlations[lag];
        for (int j = 1; j < lag; ++j)
            unexplained -= model[j] * correlations[lag - j];
        const Floats partial = smaller(larger(quotientOrZero(unexplained, error, 1e-5F), splat(-1)), splat(1));
        for (int j = 1; 2 * j <= lag; ++j) {
            const Floats front = model[j];
            const Floats back = model[lag - j];
            model[j] = front - partial * back;
            model[lag - j] = back - partial * front;
        }
        model[lag] = partial;
        error *= 1 - partial * partial;
        writer.write(lags + lag - 1, partial);
    }
}

/// One over each window's standard deviation, or 0 if it is flat. Running sums of floats would drown a quiet window.
void inverseDeviations(const Floats* points, int length, int width, Floats* inverses)
{
    using Doubles = double __attribute__((vector_size(Lanes * sizeof(double))));
    Doubles sum{};
    Doubles squares{};
    for (int t = 0; t < length; ++t) {
        const Doubles entering = __builtin_convertvector(points[t], Doubles);
        sum += entering;
        squares += entering * entering;
        if (t + 1 < width)
            continue;
        const Doubles mean = sum * (1.0 / width);
        const Floats variance = __builtin_convertvector(squares * (1.0 / width) - mean * mean, Floats);
        inverses[t + 1 - width] = quotientOrZero(squareRoot(magnitude(variance)), variance, float(FlatVariance));
        const Doubles leaving = __builtin_convertvector(points[t + 1 - width], Doubles);
        sum -= leaving;
        squares -= leaving * leaving;
    }
}

} // namespace

void sharesAbove(Block series, int dilation, const RocketKernel* kernels, int kernelCount, const float* biases,
                 int biasCount, bool addsExtremes, Target shares)
{
    const int length = series.cols;
    const int reach = RocketTaps / 2 * dilation;
    const LaneBuffer buffer = laneBuffer(3 * length + 2 * reach);
    Floats* padded = buffer.get();
    Floats* thirds = padded + length + 2 * reach;
    Floats* outputs = thirds + length;
    std::fill(padded, thirds, Floats{});
    forEachVector(series, padded + reach, shares, [&](const FeatureWriter& writer) {
        for (int t = 0; t < length; ++t) {
            Floats sum{};
            for (int tap = 0; tap < RocketTaps; ++tap)
                sum += padded[t + tap * dilation];
            thirds[t] = sum * (1.0F / 3);
        }
        for (int k = 0; k < kernelCount; ++k) {
            const RocketKernel kernel = kernels[k];
            const int skipped = kernel.padded ? 0 : reach;
            const int count = length - 2 * skipped;
            const auto tap = [&](int i) { return padded + skipped + kernel.taps[i] * dilation; };
            for (int t = 0; t < count; ++t)
                outputs[t] = tap(0)[t] + tap(1)[t] + tap(2)[t] - thirds[skipped + t];
            const int first = k * (biasCount + (addsExtremes ? 2 : 0));
            const float* own = biases + std::size_t(k) * biasCount;
            int bias = 0;
            for (; bias + 4 <= biasCount; bias += 4)
                writeShares<4>(outputs, count, own + bias, writer, first + bias);
            for (; bias < biasCount; ++bias)
                writeShares<1>(outputs, count, own + bias, writer, first + bias);
            if (addsExtremes)
                writeExtremes(outputs, count, writer, first + biasCount);
        }
    });
}

void sortedValues(Block series, Target sorted)
{
    const LaneBuffer points = laneBuffer(series.cols);
    forEachVector(series, points.get(), sorted, [&](const FeatureWriter& writer) {
        sortLanes(points.get(), series.cols);
        for (int i = 0; i < series.cols; ++i)
            writer.write(i, points[i]);
    });
}

void autocorrelations(Block series, int lags, Target correlations)
{
    const int length = series.cols;
    const LaneBuffer buffer = laneBuffer(length + 3 * (lags + ProductsAtOnce));
    Floats* points = buffer.get();
    Floats* found = points + length + ProductsAtOnce;
    Floats* model = found + lags + ProductsAtOnce;
    std::fill(points + length, found, Floats{});
    forEachVector(series, points, correlations, [&](const FeatureWriter& writer) {
        Floats sum{};
        for (int t = 0; t < length; ++t)
            sum += points[t];
        for (int t = 0; t < length; ++t)
            points[t] -= sum * (1.0F / float(length));
        for (int lag = 0; lag <= lags; lag += ProductsAtOnce) {
            Floats products[ProductsAtOnce];
            slidingProducts(points, length - lag, points + lag, products);
            std::copy_n(products, ProductsAtOnce, found + lag);
        }
        writeCorrelations(points, length, found, lags, writer);
        const Floats scale = quotientOrZero(splat(1), found[0], float(FlatVariance * length));
        for (int lag = 1; lag <= lags; ++lag)
            found[lag] *= scale;
        writePartialCorrelations(found, lags, model, writer);
    });
}

void shapeletDistances(Block series, const float* shapelets, int count, int width, Target distances)
{
    const int windows = series.cols - width + 1;
    const LaneBuffer buffer = laneBuffer(series.cols + ProductsAtOnce + 2 * windows);
    Floats* points = buffer.get();
    Floats* scales = points + series.cols + ProductsAtOnce;
    Floats* powers = scales + windows;
    std::fill(points + series.cols, scales, Floats{});
    forEachVector(series, points, distances, [&](const FeatureWriter& writer) {
        // The mean squared difference is the two mean squares less twice the mean product.
        inverseDeviations(points, series.cols, width, scales);
        for (int start = 0; start < windows; ++start) {
            powers[start] = scales[start] > 0 ? splat(1) : Floats{};
            scales[start] *= -2.0F / float(width);
        }
        for (int s = 0; s < count; ++s) {
            const float* shapelet = shapelets + std::size_t(s) * width;
            Floats best = splat(4);
            for (int start = 0; start < windows; start += ProductsAtOnce) {
                Floats products[ProductsAtOnce];
                slidingProducts(shapelet, width, points + start, products);
#pragma GCC unroll 8
                for (int k = 0; k < ProductsAtOnce; ++k) {
                    if (start + k < windows)
                        best = smaller(best, powers[start + k] + scales[start + k] * products[k]);
                }
            }
            const bool flat = std::all_of(shapelet, shapelet + width, [](float value) { return value == 0; });
            writer.write(s, larger(best + (flat ? 0.0F : 1.0F), Floats{}));
        }
    });
}

} // namespace cawpe::kernels
