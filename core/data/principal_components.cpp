#include "core/data/principal_components.h"

#include "core/support/eigen_map.h"
#include "core/support/random.h"

namespace cawpe {
namespace {

constexpr int MostCategories = 30;
constexpr double MostCells = 4e6;
constexpr int Iterations = 200;

} // namespace

float PrincipalComponents::Input::encode(double value) const
{
    if (std::isnan(value))
        return 0;
    return float(((category < 0 ? value / unit : double(value == category)) - mean) / spread);
}

void PrincipalComponents::addInputs(const Column& column, int feature)
{
    std::vector<double> known;
    for (int row = 0; row < column.size(); ++row) {
        if (!column.isMissing(row))
            known.push_back(column[row]);
    }
    if (known.empty())
        return;
    const auto count = double(known.size());
    if (column.isCategorical()) {
        std::vector<double> shares(column.categories().size());
        for (const double code : known)
            shares[int(code)] += 1 / count;
        std::vector<int> commonest = indices(int(shares.size()));
        std::ranges::stable_sort(commonest, std::greater(), [&](int category) { return shares[category]; });
        for (const int category : std::span(commonest).first(std::min<std::size_t>(MostCategories, commonest.size())))
            m_inputs.push_back({feature, category, 1, shares[category]});
        return;
    }
    Eigen::Map<Eigen::ArrayXd> values(known.data(), std::ssize(known));
    const double unit = std::max(values.abs().maxCoeff(), std::numeric_limits<double>::min());
    values /= unit;
    const double spread = std::sqrt((values - values.mean()).square().mean());
    m_inputs.push_back({feature, -1, unit, values.mean(), spread > 1e-12 ? spread : 1});
}

PrincipalComponents::PrincipalComponents(const Dataset& data, const Progress& progress)
{
    for (int feature = 0; feature < data.featureCount(); ++feature) {
        progress.report(0);
        m_firstInput.push_back(int(m_inputs.size()));
        addInputs(*data.features[feature], feature);
    }
    const int inputs = int(m_inputs.size());
    m_firstInput.push_back(inputs);
    // Evenly spaced rows are enough to find two directions.
    Matrix sample(std::min(data.rowCount(), std::max(200, int(MostCells / (inputs + 1)))), inputs);
    for (int i = 0; i < inputs; ++i) {
        for (int row = 0; row < sample.rows(); ++row)
            sample(row, i) = m_inputs[i].encode(
                (*data.features[m_inputs[i].feature])[int(qint64(row) * data.rowCount() / sample.rows())]);
    }
    // Power iteration, which needs no inputs x inputs matrix.
    m_axes = Matrix(2, inputs);
    Rng rng(Seed{});
    const auto rows = eigen(sample);
    for (int axis = 0; axis < 2 && inputs > axis; ++axis) {
        Eigen::VectorXf direction = Eigen::VectorXf::NullaryExpr(inputs, [&] { return float(rng.normal()); });
        const Eigen::VectorXf first = eigen(m_axes).row(0);
        for (int iteration = 0; iteration < Iterations; ++iteration) {
            progress.report((axis + double(iteration) / Iterations) / 2);
            Eigen::VectorXf next = rows.transpose() * (rows * direction);
            next = (next - first.dot(next) * first).stableNormalized();
            const bool settled = (next - direction).norm() < 1e-4;
            direction = next;
            if (settled)
                break;
        }
        eigen(m_axes).row(axis) = direction;
        m_varianceShares[axis] = (rows * direction).squaredNorm() / std::max(rows.squaredNorm(), 1e-30F);
    }
}

std::vector<float> PrincipalComponents::project(const Dataset& data, int axis) const
{
    std::vector<float> positions(data.rowCount());
    for (int i = 0; i < m_axes.cols(); ++i) {
        const Column& column = *data.features[m_inputs[i].feature];
        for (int row = 0; row < data.rowCount(); ++row)
            positions[row] += m_axes(axis, i) * m_inputs[i].encode(column[row]);
    }
    return positions;
}

double PrincipalComponents::valueAt(int feature, double x, double y) const
{
    double likeliest = Missing;
    double highest = -INFINITY;
    for (int i = m_firstInput[feature]; i < m_firstInput[feature + 1]; ++i) {
        const Input& input = m_inputs[i];
        const double value = input.mean + input.spread * (x * m_axes(0, i) + y * m_axes(1, i));
        if (input.category < 0)
            return std::clamp(value * input.unit, std::numeric_limits<double>::lowest(),
                              std::numeric_limits<double>::max());
        if (value > highest) {
            highest = value;
            likeliest = input.category;
        }
    }
    return likeliest;
}

} // namespace cawpe
