#include "core/learners/series/shapelets.h"

#include <boost/sort/pdqsort/pdqsort.hpp>

#include <bit>

namespace cawpe {
namespace {

constexpr int ShortestShapelet = 3;
/// Multiplications between two looks at Stop.
constexpr double WorkAtOnce = 2e8;

std::vector<Shapelet> randomShapelets(const SeriesSet& train, int count, Seed seed, const std::stop_token& stop)
{
    Rng rng(seed);
    Rng channels(seed.named("channels"));
    const int shortest = std::min(ShortestShapelet, train.length());
    std::vector<std::pair<int, int>> kinds(count);
    std::ranges::generate(kinds, [&] {
        return std::pair(shortest + rng.below(train.length() - shortest + 1), channels.below(train.channels));
    });
    std::ranges::sort(kinds);
    std::vector<Shapelet> shapelets;
    for (const auto& [width, channel] : kinds) {
        throwIfStopped(stop);
        const int row = rng.below(train.size());
        const int start = rng.below(train.length() - width + 1);
        const auto piece = train.series.row(row).subspan(channel * train.length() + start, width);
        shapelets.push_back({.row = row, .start = start, .points = {piece.begin(), piece.end()}, .channel = channel});
        zNormalise(shapelets.back().points);
    }
    return shapelets;
}

std::vector<int> ascendingOrder(std::span<const float> distances)
{
    // Floats that are not negative order as their bits do.
    std::vector<std::uint64_t> keys(distances.size());
    for (std::size_t row = 0; row < keys.size(); ++row)
        keys[row] = std::uint64_t(std::bit_cast<std::uint32_t>(distances[row])) << 32 | row;
    boost::sort::pdqsort_branchless(keys.begin(), keys.end());
    return {keys.begin(), keys.end()};
}

bool overlap(const Shapelet& a, const Shapelet& b)
{
    return a.channel == b.channel && a.start < b.start + b.width() && b.start < a.start + a.width();
}

} // namespace

Matrix shapeletDistances(std::span<const Shapelet> shapelets, MatrixView series, int channels,
                         const std::stop_token& stop)
{
    const int length = series.cols() / channels;
    Matrix distances(int(shapelets.size()), series.rows());
    for (int first = 0, count = 0; first < distances.rows(); first += count) {
        const int width = shapelets[first].width();
        const int channel = shapelets[first].channel;
        const auto isAlike = [&](int i) {
            return i < distances.rows() && shapelets[i].width() == width && shapelets[i].channel == channel;
        };
        const double work = 16.0 * width * (length - width + 1);
        std::vector<float> alike;
        for (count = 0; isAlike(first + count) && count * work < WorkAtOnce; ++count)
            alike.insert(alike.end(), shapelets[first + count].points.begin(), shapelets[first + count].points.end());
        forEachSlice(series, 16, stop, [&](int row, MatrixView some) {
            kernels::shapeletDistances(block(some).someCols(channel * length, length), alike.data(), count, width,
                                       target(distances).at(first, row));
        });
    }
    return distances;
}

int bestMatch(const Shapelet& shapelet, std::span<const float> series)
{
    const int windows = int(series.size()) - shapelet.width() + 1;
    std::vector<float> distances(windows);
    kernels::shapeletDistances({series.data(), windows, shapelet.width(), 1}, shapelet.points.data(), 1,
                               shapelet.width(), {distances.data(), windows});
    return int(std::ranges::min_element(distances) - distances.begin());
}

int ShapeletBudget::candidates(double rows, double length) const
{
    const double affordable = std::max(products / productsOfOne(rows, length), 100.0);
    return int(std::min({double(mostCandidates), affordable, rows * length * length / 2 + 1}));
}

ShapeletSearch::ShapeletSearch(const SeriesSet& train, int candidates, Seed seed, const std::stop_token& stop)
    : m_train(train), m_candidates(randomShapelets(train, candidates, seed, stop)),
      m_distances(shapeletDistances(m_candidates, train.series, train.channels, stop)), m_terms{0}
{
    for (int candidate = 0; candidate < candidates; ++candidate) {
        throwIfStopped(stop);
        m_orders.push_back(ascendingOrder(m_distances.row(candidate)));
    }
    for (int count = 1; count <= train.size(); ++count)
        m_terms.push_back(count * std::log2(count));
}

ShapeletSearch::Ranked ShapeletSearch::judge(int candidate, const std::vector<char>& isUsed,
                                             const std::vector<int>& classSizes, int size) const
{
    const int label = m_train.labels[m_candidates[candidate].row];
    const int own = classSizes[label];
    const auto entropy = [this](int part, int all) { return m_terms[all] - m_terms[part] - m_terms[all - part]; };
    const std::span<const float> distances = m_distances.row(candidate);
    double leastEntropy = entropy(own, size);
    float gap = 0;
    float previous = 0;
    float sum = 0;
    int near = 0;
    int ownNear = 0;
    for (const int row : m_orders[candidate]) {
        if (!isUsed[row])
            continue;
        const double left = entropy(ownNear, near) + entropy(own - ownNear, size - near);
        if (left < leastEntropy && distances[row] > previous) {
            leastEntropy = left;
            gap = distances[row] - previous;
        }
        sum += previous = distances[row];
        ++near;
        ownNear += m_train.labels[row] == label;
    }
    return {candidate, float((entropy(own, size) - leastEntropy) / size), gap > 0 ? gap * float(size) / sum : 0};
}

std::vector<ShapeletSearch::Ranked> ShapeletSearch::best(std::span<const int> rows, int perClass,
                                                         const std::stop_token& stop) const
{
    std::vector<char> isUsed(m_train.size());
    std::vector<int> classSizes(m_train.classes);
    for (const int row : rows) {
        isUsed[row] = true;
        ++classSizes[m_train.labels[row]];
    }
    std::vector<Ranked> ranked;
    for (int candidate = 0; candidate < int(m_candidates.size()); ++candidate) {
        throwIfStopped(stop);
        if (isUsed[m_candidates[candidate].row])
            ranked.push_back(judge(candidate, isUsed, classSizes, int(rows.size())));
    }
    std::ranges::stable_sort(ranked, std::greater(), [](const Ranked& r) { return std::pair(r.gain, r.margin); });

    std::vector<std::vector<int>> keptOfRow(m_train.size());
    std::vector<int> keptOfClass(m_train.classes);
    std::vector<Ranked> kept;
    for (const Ranked& next : ranked) {
        const Shapelet& shapelet = m_candidates[next.index];
        int& ofClass = keptOfClass[m_train.labels[shapelet.row]];
        const auto overlaps = [&](int better) { return overlap(shapelet, m_candidates[better]); };
        if (ofClass == perClass || std::ranges::any_of(keptOfRow[shapelet.row], overlaps))
            continue;
        ++ofClass;
        keptOfRow[shapelet.row].push_back(next.index);
        kept.push_back(next);
    }
    return kept;
}

} // namespace cawpe
