#include "core/learners/additive/terms.h"

#include "core/learners/storage/model_reader.h"
#include "core/learners/storage/model_writer.h"
#include "core/learners/trees/binned_column.h"

namespace cawpe {

Binning Binning::of(const RankedRows& data, int feature, int mostBins)
{
    const RankedColumn& column = data.columns[feature];
    if (column.isCategorical)
        return {.feature = feature, .isCategorical = true, .edges = column.values};
    Binning binning{.feature = feature};
    const std::vector<int> starts = binned(column, mostBins).firstRanks;
    for (std::size_t bin = 1; bin + 1 < starts.size(); ++bin)
        binning.edges.push_back(thresholdBetween(column.values[starts[bin] - 1], column.values[starts[bin]]));
    return binning;
}

Binning Binning::read(ModelReader& in, const Dataset& data)
{
    const int feature = in.index(data.featureCount());
    Binning binning{
        .feature = feature, .isCategorical = data.features[feature]->isCategorical(), .edges = in.doubles()};
    const auto categories = double(data.features[feature]->categories().size());
    const auto isCategory = [&](double edge) { return edge >= 0 && edge < categories; };
    ModelReader::require(binning.size() <= MostBins && std::ranges::is_sorted(binning.edges) &&
                         (!binning.isCategorical || std::ranges::all_of(binning.edges, isCategory)));
    return binning;
}

void Binning::write(ModelWriter& out) const
{
    out.integer(feature);
    out.doubles(edges);
}

std::vector<int> Binning::binsOf(const Rows& rows) const
{
    std::vector<int> bins(rows.size());
    for (int i = 0; i < rows.size(); ++i) {
        const double value = rows.value(i, feature);
        const auto edge = std::ranges::lower_bound(edges, value);
        const bool isKnown = isCategorical ? edge != edges.end() && *edge == value : !std::isnan(value);
        bins[i] = isKnown ? int(edge - edges.begin()) : size() - 1;
    }
    return bins;
}

} // namespace cawpe
