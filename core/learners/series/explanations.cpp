#include "core/learners/series/explanations.h"

#include "core/learners/series/elastic_learners.h"
#include "core/learners/series/neighbours.h"

namespace cawpe {
namespace {

/// A tenth of the learner's own search is enough to show.
constexpr double ShapeletProducts = 5e9;
constexpr int MostCandidates = 5000;

SeriesSet seriesOf(const Rows& rows, const std::stop_token& stop)
{
    return readSeriesSet(rows, SeriesReader(), stop);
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

} // namespace

int chosenBand(const Rows& train, Seed seed, const std::stop_token& stop)
{
    return train.size() > 1 ? tuneDtw(seriesOf(train, stop), seed, stop).band : 0;
}

Alignment alignWithNearest(const Rows& train, int row, int band, const std::stop_token& stop)
{
    const Matrix known = seriesOf(train, stop).series;
    const Matrix query = SeriesReader().read(Rows(train.data(), {row}));
    const int nearest = nearestRows({ElasticMeasure::Kind::Dtw, band}, known, query, false, stop).front();
    return {train.indices()[nearest], copyOfRow(query, 0), copyOfRow(known, nearest),
            warpingPath(query.row(0), known.row(nearest), band)};
}

std::vector<PlacedShapelet> bestShapelets(const Rows& rows, int perClass, Seed seed, const std::stop_token& stop)
{
    const SeriesSet set = seriesOf(rows, stop);
    if (set.classes < 2)
        return {};
    const ShapeletSearch search(
        set, ShapeletBudget{MostCandidates, ShapeletProducts}.candidates(set.size(), set.length()), seed, stop);
    std::vector<PlacedShapelet> placed;
    for (const ShapeletSearch::Ranked& ranked : search.best(indices(set.size()), perClass, stop)) {
        const Shapelet& shapelet = search.candidates()[ranked.index];
        std::vector<float> distances = copyOfRow(search.distances(), ranked.index);
        distances[shapelet.row] = NoCutoff;
        const int match = int(std::ranges::min_element(distances) - distances.begin());
        const int start = bestMatch(shapelet, set.series.row(match));
        placed.push_back({rows.indices()[shapelet.row], ranked.gain, start, copyOfRow(set.series, match),
                          scaledLike(shapelet.points, set.series.row(match).subspan(start, shapelet.width()))});
    }
    return placed;
}

} // namespace cawpe
