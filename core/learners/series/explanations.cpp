#include "core/learners/series/explanations.h"

#include "core/learners/series/elastic_learners.h"
#include "core/learners/series/neighbours.h"

namespace cawpe {
namespace {

/// A tenth of the learner's own search is enough to show.
constexpr double ShapeletProducts = 5e9;
constexpr int MostCandidates = 5000;
/// How many of a class's best are looked through for each that is shown.
constexpr int RankedForEachShown = 100;
/// A shapelet is a near copy of another at most so many times as wide, if it correlates this well with a part of it.
constexpr int MostWidthRatio = 3;
constexpr float CopyCorrelation = 0.85F;

SeriesSet seriesOf(const Rows& rows, const std::stop_token& stop)
{
    return readSeriesSet(rows, SeriesReader(rows, Levels::Auto, stop), stop);
}

std::vector<float> copyOfRow(MatrixView series, int row)
{
    return {series.row(row).begin(), series.row(row).end()};
}

std::vector<float> scaledLike(std::vector<float> shapelet, std::span<const float> window)
{
    const auto size = float(window.size());
    const float mean = std::accumulate(window.begin(), window.end(), 0.0F) / size;
    const float deviation = std::sqrt(std::max(squaredNorm(window) / size - mean * mean, 0.0F));
    for (float& point : shapelet)
        point = mean + deviation * point;
    return shapelet;
}

bool areNearCopies(const Shapelet& a, const Shapelet& b)
{
    const auto& [narrow, wide] = std::ranges::minmax(a, b, {}, &Shapelet::width);
    if (a.channel != b.channel || wide.width() > MostWidthRatio * narrow.width())
        return false;
    const Shapelet alone{.points = narrow.points};
    const float distance = shapeletDistances({&alone, 1}, {wide.points.data(), 1, wide.width()}, 1, {})(0, 0);
    return 1 - distance / 2 > CopyCorrelation;
}

std::vector<ShapeletSearch::Ranked> distinctBest(const ShapeletSearch& search, const SeriesSet& set, int perClass,
                                                 const std::stop_token& stop)
{
    std::vector<ShapeletSearch::Ranked> kept;
    std::vector<int> keptOfClass(set.classes);
    for (const ShapeletSearch::Ranked& next : search.best(indices(set.size()), RankedForEachShown * perClass, stop)) {
        throwIfStopped(stop);
        const Shapelet& shapelet = search.candidates()[next.index];
        const auto isCopied = [&](const ShapeletSearch::Ranked& better) {
            return areNearCopies(shapelet, search.candidates()[better.index]);
        };
        int& ofClass = keptOfClass[set.labels[shapelet.row]];
        if (ofClass < perClass && std::ranges::none_of(kept, isCopied)) {
            ++ofClass;
            kept.push_back(next);
        }
    }
    return kept;
}

} // namespace

int chosenBand(const Rows& train, Seed seed, const std::stop_token& stop)
{
    return train.size() > 1 ? tuneDtw(seriesOf(train, stop), seed, stop).band : 0;
}

Alignment alignWithNearest(const Rows& train, int row, int band, const std::stop_token& stop)
{
    const SeriesReader reader(train, Levels::Auto, stop);
    const Matrix known = readSeriesSet(train, reader, stop).series;
    const Matrix query = reader.read(Rows(train.data(), {row}));
    const ElasticMeasure measure{.band = band, .channels = reader.channels()};
    const int nearest = nearestRows(measure, known, query, stop).front();
    return {train.indices()[nearest], copyOfRow(query, 0), copyOfRow(known, nearest),
            warpingPath(query.row(0), known.row(nearest), band, measure.channels)};
}

std::vector<PlacedShapelet> bestShapelets(const Rows& rows, int perClass, Seed seed, const std::stop_token& stop)
{
    const SeriesSet set = seriesOf(rows, stop);
    if (set.classes < 2)
        return {};
    const ShapeletSearch search(
        set, ShapeletBudget{MostCandidates, ShapeletProducts}.candidates(set.size(), set.length()), seed, stop);
    std::vector<PlacedShapelet> placed;
    for (const ShapeletSearch::Ranked& ranked : distinctBest(search, set, perClass, stop)) {
        const Shapelet& shapelet = search.candidates()[ranked.index];
        std::vector<float> distances = copyOfRow(search.distances(), ranked.index);
        distances[shapelet.row] = NoCutoff;
        const int match = int(std::ranges::min_element(distances) - distances.begin());
        const Matrix matched = channelOf(set.series.view().slice(match, 1), set.channels, shapelet.channel);
        const int start = bestMatch(shapelet, matched.row(0));
        placed.push_back({.sourceRow = rows.indices()[shapelet.row],
                          .gain = ranked.gain,
                          .channel = shapelet.channel,
                          .matchStart = start,
                          .matchPoints = copyOfRow(matched, 0),
                          .points = scaledLike(shapelet.points, matched.row(0).subspan(start, shapelet.width()))});
    }
    return placed;
}

} // namespace cawpe
