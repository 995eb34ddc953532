#include "core/learners/numeric/encoder.h"

#include "core/learners/numeric/algebra.h"
#include "core/learners/numeric/blanks.h"
#include "core/learners/storage/model_reader.h"
#include "core/learners/storage/model_writer.h"
#include "core/support/text.h"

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

/// The rows of each category, and then the blank ones.
std::vector<int> categoryCounts(const Column& column, std::span<const double> cells)
{
    std::vector<int> counts(column.categories().size() + 1);
    for (const double cell : cells)
        ++(std::isnan(cell) ? counts.back() : counts[int(cell)]);
    return counts;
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
    struct Gappy {
        int feature;
        int blanks;
        bool isConstant;
    };
    std::vector<Gappy> gappy;
    std::vector<double> cells;
    for (int feature = 0; feature < train.featureCount(); ++feature) {
        throwIfStopped(stop);
        const Column& column = train.column(feature);
        gather(column, train.indices(), cells);
        if (column.isCategorical()) {
            addCategories(feature, categoryCounts(column, cells), scaling);
            continue;
        }
        const auto blanks = int(std::erase_if(cells, [](double cell) { return std::isnan(cell); }));
        if (cells.empty())
            continue;
        const int before = width();
        addNumber(feature, cells, scaling);
        if (blanks > 0)
            gappy.push_back({.feature = feature, .blanks = blanks, .isConstant = width() == before});
    }
    for (const auto& [feature, blanks, isConstant] : gappy) {
        throwIfStopped(stop);
        if (isConstant || blanksFollowClass(train, feature, int(gappy.size())))
            addCategories(feature, {train.size() - blanks, blanks}, scaling);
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

void Encoder::addCategories(int feature, const std::vector<int>& counts, Scaling scaling)
{
    std::vector<int> seen = indices(int(counts.size()));
    std::erase_if(seen, [&](int category) { return counts[category] == 0; });
    if (seen.size() < 2)
        return;
    const double rows = std::accumulate(counts.begin(), counts.end(), 0);
    const int mode = int(std::max_element(counts.begin(), counts.end() - 1) - counts.begin());
    const int skipped = seen.size() == 2 ? 1 : 0;
    Feature added{.index = feature,
                  .firstInput = width(),
                  .inputCount = int(seen.size()) - skipped,
                  .substitute = double(mode),
                  .indicators = std::vector(counts.size(), 0)};
    for (int i = 0; i < int(seen.size()); ++i) {
        added.indicators[seen[i]] = i - skipped;
        const double share = counts[seen[i]] / rows;
        if (i >= skipped)
            m_inputs.push_back(standardises(scaling) ? Input{share / 2, std::sqrt(share * (1 - share)) / 2}
                                                     : Input{0, 0.5});
    }
    for (std::size_t category = 0; category < counts.size(); ++category) {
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
    const double blank = double(feature.indicators.size()) - 1;
    for (int i = 0; i < int(cells.size()); ++i) {
        const double category = cells[i] >= 0 && cells[i] < blank ? cells[i] : feature.substitute;
        const int indicator = feature.indicators[int(std::isnan(cells[i]) ? blank : category)];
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

QString Encoder::Feature::nameOfIndicator(int indicator, const Column& column) const
{
    // The categories that training never saw share the mode's indicator.
    const auto category = indicators[int(substitute)] == indicator
                              ? std::ptrdiff_t(substitute)
                              : std::ranges::find(indicators, indicator) - indicators.begin();
    return category + 1 == std::ssize(indicators) ? fill(tr("%1 is blank"), column.name())
                                                  : fill("%1 = %2", column.name(), column.categories()[category]);
}

std::vector<Encoder::Meaning> Encoder::meanings(const Rows& train, const std::stop_token& stop) const
{
    Matrix inputs = encode(train, stop);
    addToRows(inputs, columnMeans(inputs, stop), -1);
    for (float& gap : inputs.values())
        gap *= gap;
    const std::vector<float> variances = columnMeans(inputs, stop);
    std::vector<Meaning> all;
    for (const Feature& feature : m_features) {
        const Column& column = train.column(feature.index);
        if (feature.indicators.empty()) {
            all.push_back({.name = column.name(), .step = std::sqrt(variances[feature.firstInput])});
            continue;
        }
        for (int indicator = 0; indicator < feature.inputCount; ++indicator) {
            const Input input = m_inputs[feature.firstInput + indicator];
            const double step = input(1) - input(0);
            all.push_back({.name = feature.nameOfIndicator(indicator, column),
                           .step = step,
                           .spread = step > 0 ? std::sqrt(variances[feature.firstInput + indicator]) / step : 0});
        }
    }
    return all;
}

void Encoder::write(ModelWriter& out) const
{
    out.count(m_features.size());
    for (const Feature& feature : m_features) {
        out.integer(feature.index);
        out.integer(feature.inputCount);
        out.real(feature.substitute);
        out.integers(feature.indicators);
        out.flag(feature.ranks.has_value());
        if (feature.ranks)
            feature.ranks->write(out);
        for (const Input& input : std::span(m_inputs).subspan(feature.firstInput, feature.inputCount)) {
            out.real(input.origin);
            out.real(input.unit);
        }
    }
}

Encoder::Encoder(ModelReader& in, const Dataset& data)
{
    for (int left = in.integer(0, 2 * data.featureCount()); left > 0; --left)
        readFeature(in, data);
}

void Encoder::readFeature(ModelReader& in, const Dataset& data)
{
    Feature feature{.index = in.index(data.featureCount()), .firstInput = width()};
    feature.inputCount = in.integer(1, int(data.features[feature.index]->categories().size()) + 1);
    feature.substitute = in.real();
    feature.indicators = in.integers(-1, feature.inputCount - 1);
    ModelReader::require(feature.indicators.empty() ||
                         (feature.substitute >= 0 && feature.substitute < double(feature.indicators.size())));
    if (in.flag())
        feature.ranks.emplace(in);
    for (int input = 0; input < feature.inputCount; ++input) {
        m_inputs.push_back({.origin = in.real(), .unit = in.real()});
        ModelReader::require(m_inputs.back().unit > 0);
    }
    m_features.push_back(std::move(feature));
}

} // namespace cawpe
