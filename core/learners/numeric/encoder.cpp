#include "core/learners/numeric/encoder.h"

#include "core/learners/numeric/algebra.h"

namespace cawpe {
namespace {

bool standardises(Scaling scaling)
{
    return scaling == Scaling::Standard || scaling == Scaling::Rank;
}

void gather(const Column& column, std::span<const int> rows, std::vector<double>& cells)
{
    cells.resize(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i)
        cells[i] = column[rows[i]];
}

/// Folds with four running values, as one would wait on its own latency.
template <typename Fold, typename Merge>
double foldCells(std::span<const double> cells, double initial, Fold fold, Merge merge)
{
    double parts[4] = {initial, initial, initial, initial};
    std::size_t i = 0;
    for (; i + 4 <= cells.size(); i += 4) {
        for (int part = 0; part < 4; ++part)
            parts[part] = fold(parts[part], cells[i + part]);
    }
    for (; i < cells.size(); ++i)
        parts[0] = fold(parts[0], cells[i]);
    return merge(merge(parts[0], parts[1]), merge(parts[2], parts[3]));
}

} // namespace

Encoder::Encoder(const Rows& train, Scaling scaling, const std::stop_token& stop)
{
    std::vector<double> cells;
    for (int feature = 0; feature < train.featureCount(); ++feature) {
        throwIfStopped(stop);
        const Column& column = train.column(feature);
        gather(column, train.indices(), cells);
        std::erase_if(cells, [](double cell) { return std::isnan(cell); });
        if (cells.empty())
            continue;
        if (column.isCategorical())
            addCategories(feature, cells, int(column.categories().size()), scaling);
        else
            addNumber(feature, cells, scaling);
    }
    if (scaling == Scaling::Shared && !m_inputs.empty()) {
        const double widest = std::ranges::max(m_inputs, {}, &Input::unit).unit;
        for (Input& input : m_inputs)
            input.unit = widest;
    }
}

void Encoder::addNumber(int feature, std::vector<double>& cells, Scaling scaling)
{
    std::optional<RankCurve> ranks;
    if (scaling == Scaling::Rank)
        ranks.emplace(cells).apply(cells);
    const auto lower = [](double a, double b) { return std::min(a, b); };
    const auto higher = [](double a, double b) { return std::max(a, b); };
    const double low = foldCells(cells, cells.front(), lower, lower) / 2;
    const double range = foldCells(cells, cells.front(), higher, higher) / 2 - low;
    if (range < std::numeric_limits<double>::min())
        return;
    for (double& cell : cells)
        cell = (cell / 2 - low) / range;
    const double mean = foldCells(cells, 0, std::plus(), std::plus()) / double(cells.size());
    m_features.push_back({feature, width(), 1, 2 * (low + mean * range), {}, std::move(ranks)});
    if (!standardises(scaling))
        return m_inputs.push_back({low, range});
    const auto addSquare = [mean](double sum, double cell) { return sum + (cell - mean) * (cell - mean); };
    const double deviation = std::sqrt(foldCells(cells, 0, addSquare, std::plus()) / double(cells.size()));
    m_inputs.push_back({low + mean * range, deviation * range});
}

void Encoder::addCategories(int feature, std::span<const double> cells, int categories, Scaling scaling)
{
    std::vector<int> counts(categories);
    for (const double cell : cells)
        ++counts[int(cell)];
    std::vector<int> seen = indices(categories);
    std::erase_if(seen, [&](int category) { return counts[category] == 0; });
    if (seen.size() < 2)
        return;
    const int mode = int(std::ranges::max_element(counts) - counts.begin());
    const int skipped = seen.size() == 2 ? 1 : 0;
    Feature added{feature, width(), int(seen.size()) - skipped, double(mode), std::vector(categories, 0)};
    for (int i = 0; i < int(seen.size()); ++i) {
        added.indicators[seen[i]] = i - skipped;
        const double share = counts[seen[i]] / double(cells.size());
        if (i >= skipped)
            m_inputs.push_back(standardises(scaling) ? Input{share / 2, std::sqrt(share * (1 - share)) / 2}
                                                     : Input{0, 0.5});
    }
    for (int category = 0; category < categories; ++category) {
        if (counts[category] == 0)
            added.indicators[category] = added.indicators[mode];
    }
    m_features.push_back(std::move(added));
}

void Encoder::encodeFeature(const Feature& feature, std::span<const double> cells, Matrix& byInput) const
{
    if (feature.indicators.empty()) {
        const Input input = m_inputs[feature.firstInput];
        std::ranges::transform(
            cells, byInput.row(feature.firstInput).begin(),
            [input, mean = feature.substitute](double cell) { return input(std::isnan(cell) ? mean : cell); });
        return;
    }
    for (int input = feature.firstInput; input < feature.firstInput + feature.inputCount; ++input)
        std::ranges::fill(byInput.row(input), m_inputs[input](0));
    for (int i = 0; i < int(cells.size()); ++i) {
        const bool known = cells[i] < double(feature.indicators.size());
        const int indicator = feature.indicators[int(known ? cells[i] : feature.substitute)];
        if (indicator >= 0)
            byInput(feature.firstInput + indicator, i) = m_inputs[feature.firstInput + indicator](1);
    }
}

Matrix Encoder::encode(const Rows& rows, const std::stop_token& stop) const
{
    constexpr int Run = 240;
    Matrix inputs(rows.size(), width());
    Matrix byInput(width(), std::min(Run, rows.size()));
    std::vector<double> cells;
    inRuns(rows.size(), Run, stop, [&](int first, int count) {
        for (const Feature& feature : m_features) {
            gather(rows.column(feature.index), std::span(rows.indices()).subspan(first, count), cells);
            if (feature.ranks)
                feature.ranks->apply(cells);
            encodeFeature(feature, cells, byInput);
        }
        kernels::copy(block(byInput).someCols(0, count).transposed(), target(inputs).at(first, 0));
    });
    return inputs;
}

} // namespace cawpe
