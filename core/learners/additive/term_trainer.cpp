#include "core/learners/additive/term_trainer.h"

#include "core/support/error.h"

namespace cawpe {
namespace {

constexpr int RoundsBeforePairs = 15;
/// Pairs are sought among so many features, those whose own tables vary most.
constexpr int MostPairedFeatures = 40;
/// Far from the least loss, as when classes are nearly separated, a whole Newton step is not to be trusted.
constexpr float LargestChange = 1;

void addScaled(Matrix& sum, const Matrix& addend, float factor)
{
    std::ranges::transform(sum.values(), addend.values(), sum.data(),
                           [factor](float value, float more) { return value + factor * more; });
}

} // namespace

Matrix termProbabilities(MatrixView scores)
{
    const int first = scores.rows() == 1 ? 1 : 0;
    Matrix probabilities(scores.cols(), first + scores.rows());
    for (int output = 0; output < scores.rows(); ++output) {
        for (int row = 0; row < scores.cols(); ++row)
            probabilities(row, first + output) = scores(output, row);
    }
    softmaxRows(probabilities);
    return probabilities;
}

TermTrainer::TermTrainer(const BinnedRows& data, const Partition& rows, int pairs, double rate)
    : m_data(data), m_rows(rows.train), m_trainCount(int(rows.train.size())), m_pairs(pairs), m_rate(rate)
{
    m_rows.insert(m_rows.end(), rows.test.begin(), rows.test.end());
    m_scores = Matrix(outputCount(data.classes), int(m_rows.size()));
    for (int feature = 0; feature < data.featureCount(); ++feature)
        addTerm({feature, Term::None});
    std::vector<float> counts(data.classes, 0.5F);
    for (const int row : rows.train)
        ++counts[data.labels[row]];
    for (int output = 0; output < m_scores.rows(); ++output) {
        const float start = std::log(counts[data.classes - m_scores.rows() + output] / counts.front());
        std::ranges::fill(m_scores.row(output), start);
        std::ranges::fill(m_terms.front().scores.row(output), start);
    }
    m_probabilities = termProbabilities(m_scores);
}

TableAxis TermTrainer::axisOf(int binning) const
{
    if (binning == Term::None)
        return {.bins = 1};
    return {.bins = m_data.binnings[binning].size(), .isOrdered = !m_data.binnings[binning].isCategorical};
}

TermTrainer::Cells TermTrainer::cellsOf(std::array<int, 2> axes) const
{
    Cells cells(m_rows.size());
    const int width = axisOf(axes[1]).bins;
    std::ranges::transform(m_rows, cells.begin(), [&](int row) {
        return m_data.bins[axes[0]][row] * width + (axes[1] == Term::None ? 0 : m_data.bins[axes[1]][row]);
    });
    return cells;
}

void TermTrainer::addTerm(std::array<int, 2> axes)
{
    m_terms.push_back({.axes = axes, .scores = Matrix(m_scores.rows(), axisOf(axes[0]).bins * axisOf(axes[1]).bins)});
    m_cells.push_back(cellsOf(axes));
}

void TermTrainer::addPairs(const std::stop_token& stop)
{
    std::vector<std::pair<float, int>> features;
    for (int feature = 0; feature < m_data.featureCount(); ++feature) {
        const auto [low, high] = std::ranges::minmax(m_terms[feature].scores.row(0));
        features.emplace_back(low - high, m_data.featureCount() + feature);
    }
    std::ranges::sort(features);
    features.resize(std::min<std::size_t>(features.size(), MostPairedFeatures));
    std::vector<std::pair<float, std::array<int, 2>>> ranked;
    Matrix step;
    for (std::size_t a = 0; a < features.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            throwIfStopped(stop);
            const std::array axes{std::min(features[a].second, features[b].second),
                                  std::max(features[a].second, features[b].second)};
            ranked.emplace_back(-findStep(axes, cellsOf(axes), step), axes);
        }
    }
    std::ranges::sort(ranked);
    for (const auto& [gain, axes] : std::span(ranked).first(std::min<std::size_t>(ranked.size(), m_pairs)))
        addTerm(axes);
}

void TermTrainer::findPulls()
{
    m_pulls.clear();
    for (int label = m_data.classes - m_scores.rows(); label < m_data.classes; ++label) {
        for (int i = 0; i < m_trainCount; ++i) {
            const float probability = m_probabilities(i, label);
            m_pulls.push_back({.slope = float(m_data.labels[m_rows[i]] == label) - probability,
                               .curvature = probability * (1 - probability)});
        }
    }
}

/// Returns a pair's best gain, summed over the outputs.
float TermTrainer::findStep(std::array<int, 2> axes, const Cells& cells, Matrix& step)
{
    const TableAxis first = axisOf(axes[0]);
    const TableAxis second = axisOf(axes[1]);
    step = Matrix(m_scores.rows(), first.bins * second.bins);
    float gain = 0;
    for (int output = 0; output < step.rows(); ++output) {
        // Neighbouring rows often share a cell, so they take turns between two histograms and do not wait.
        const std::size_t size = step.cols();
        m_histogram.assign(2 * size, {});
        const Pull* pulls = &m_pulls[std::size_t(output) * m_trainCount];
        for (int i = 0; i < m_trainCount; ++i) {
            Pull& cell = m_histogram[cells[i] + (i & 1) * size];
            cell = cell + pulls[i];
        }
        const std::span<Pull> sums = std::span(m_histogram).first(size);
        std::ranges::transform(sums, std::span(m_histogram).last(size), sums.begin(), std::plus());
        if (axes[1] == Term::None)
            CutSteps::ofSingle(first, sums, step.row(output));
        else
            gain += m_cuts.ofPair(first, second, sums, step.row(output));
    }
    return gain;
}

/// How far to go along a change of the scores, were the loss a parabola.
double TermTrainer::newtonLength(const Matrix& direction) const
{
    const int firstLabel = m_data.classes - direction.rows();
    double slope = 0;
    double curvature = 0;
    for (int i = 0; i < m_trainCount; ++i) {
        double mean = 0;
        for (int output = 0; output < direction.rows(); ++output) {
            const double change = direction(output, i);
            const double probability = m_probabilities(i, firstLabel + output);
            slope += change * m_pulls[std::size_t(output) * m_trainCount + i].slope;
            curvature += probability * change * change;
            mean += probability * change;
        }
        curvature -= mean * mean;
    }
    return curvature > 0 ? slope / curvature : 0;
}

Matrix TermTrainer::advance(Seed, const std::stop_token& stop)
{
    findPulls();
    if (m_rounds++ == RoundsBeforePairs && m_pairs > 0)
        addPairs(stop);
    std::vector<Matrix> steps(m_terms.size());
    Matrix direction(m_scores.rows(), m_scores.cols());
    for (std::size_t term = 0; term < m_terms.size(); ++term) {
        throwIfStopped(stop);
        findStep(m_terms[term].axes, m_cells[term], steps[term]);
        for (int output = 0; output < direction.rows(); ++output) {
            std::ranges::transform(direction.row(output), m_cells[term], direction.row(output).begin(),
                                   [step = steps[term].row(output)](float sum, int cell) { return sum + step[cell]; });
        }
    }
    float largest = std::numeric_limits<float>::min();
    for (int output = 0; output < direction.rows(); ++output) {
        for (const float change : direction.row(output).first(m_trainCount))
            largest = std::max(largest, std::abs(change));
    }
    const auto length = float(std::clamp(m_rate * newtonLength(direction), 0.0, double(LargestChange / largest)));
    addScaled(m_scores, direction, length);
    for (std::size_t term = 0; term < m_terms.size(); ++term)
        addScaled(m_terms[term].scores, steps[term], length);
    // The cuts' steps leave the mean alone.
    for (int output = 0; output < m_scores.rows(); ++output) {
        const auto pulls = std::span(m_pulls).subspan(std::size_t(output) * m_trainCount, m_trainCount);
        const Pull all = std::accumulate(pulls.begin(), pulls.end(), Pull());
        const float shift = float(m_rate) * all.slope / (all.curvature + 1);
        for (const std::span<float> scores : {m_scores.row(output), m_terms.front().scores.row(output)})
            std::ranges::transform(scores, scores.begin(), [shift](float score) { return score + shift; });
    }
    m_probabilities = termProbabilities(m_scores);
    Matrix tested(int(m_rows.size()) - m_trainCount, m_data.classes);
    tested.setRows(0, m_probabilities.view().slice(m_trainCount, tested.rows()));
    return tested;
}

} // namespace cawpe
