#include "core/learners/ensembles/rotation.h"

#include "core/learners/ensembles/shares.h"
#include "core/learners/storage/model_reader.h"
#include "core/learners/storage/model_writer.h"
#include "core/support/error.h"

#include <Eigen/Eigenvalues>

namespace cawpe {
namespace {

/// A random half of the rows of some random classes.
std::vector<int> sampleRows(const std::vector<std::vector<int>>& byClass, Rng& rng)
{
    std::vector<int> rows;
    while (rows.empty()) {
        for (const std::vector<int>& sameClass : byClass) {
            if (rng.below(2) == 0)
                rows.insert(rows.end(), sameClass.begin(), sameClass.end());
        }
    }
    if (rows.size() < 4)
        return rows;
    std::vector<int> half = randomShare(int(rows.size()), 0.5, {rng.next()});
    for (int& row : half)
        row = rows[row];
    return half;
}

} // namespace

Rotation::Rotation(MatrixView inputs, const std::vector<std::vector<int>>& byClass, Seed seed,
                   const std::stop_token& stop)
{
    Rng rng(seed);
    std::vector<int> order = indices(inputs.cols());
    rng.shuffle(order);
    const std::size_t size = std::min(GroupSize, inputs.cols());
    // The order is random, so its first inputs will do to fill the last group.
    for (std::size_t reused = 0; order.size() % size != 0; ++reused)
        order.push_back(order[reused]);
    for (std::size_t first = 0; first < order.size(); first += size) {
        throwIfStopped(stop);
        addGroup(inputs, std::span(order).subspan(first, size), sampleRows(byClass, rng));
    }
}

Rotation::Rotation(ModelReader& in, int inputs) : m_axes(in.count())
{
    for (auto& axis : m_axes) {
        for (Term& term : axis)
            term = {.input = in.index(inputs), .centre = in.single(), .factor = in.single()};
    }
}

void Rotation::write(ModelWriter& out) const
{
    out.count(m_axes.size());
    for (const auto& axis : m_axes) {
        for (const Term& term : axis) {
            out.integer(term.input);
            out.real(term.centre);
            out.real(term.factor);
        }
    }
}

void Rotation::addGroup(MatrixView inputs, std::span<const int> group, std::span<const int> sample)
{
    const int size = int(group.size());
    const auto cellsOf = [&](int row) {
        Eigen::Vector3d cells = Eigen::Vector3d::Zero();
        for (int i = 0; i < size; ++i)
            cells[i] = inputs(row, group[i]);
        return cells;
    };
    Eigen::Vector3d mean = Eigen::Vector3d::Zero();
    for (const int row : sample)
        mean += cellsOf(row);
    mean /= double(sample.size());
    Eigen::Matrix3d covariance = Eigen::Matrix3d::Zero();
    for (const int row : sample) {
        const Eigen::Vector3d centred = cellsOf(row) - mean;
        covariance += centred * centred.transpose() / double(sample.size());
    }
    // An input that is constant in the sample correlates with nothing, and so keeps its own axis.
    const Eigen::Vector3d scale =
        covariance.diagonal().unaryExpr([](double v) { return v > 1e-24 ? 1 / std::sqrt(v) : 1; });
    const Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> solver(scale.asDiagonal() * covariance * scale.asDiagonal());
    for (int component = GroupSize - 1; component >= 0; --component) {
        const Eigen::Vector3d factors = solver.eigenvectors().col(component).cwiseProduct(scale);
        if (factors.head(size).isZero())
            continue;
        m_axes.emplace_back();
        for (int i = 0; i < size; ++i)
            m_axes.back()[i] = {group[i], float(mean[i]), float(factors[i])};
    }
}

} // namespace cawpe
