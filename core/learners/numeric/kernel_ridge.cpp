#include "core/kernels/exponentials.h"
#include "core/learners/numeric/algebra.h"
#include "core/learners/numeric/numeric_learners.h"
#include "core/learners/numeric/readers.h"
#include "core/learners/numeric/ridge_solution.h"
#include "core/learners/storage/model_reader.h"
#include "core/learners/storage/model_writer.h"
#include "core/support/text.h"

#include <boost/math/tools/minima.hpp>

#include <map>

namespace cawpe {
namespace {

using Kind = KernelFunction::Kind;

constexpr int MostRowsToTune = 1000;
constexpr int MostCentres = 3000;

/// The factor on the scores that gives their softmax the least log loss.
struct Calibration {
    float sharpness;
    double loss;
};

Calibration calibrate(const Matrix& scores, const std::vector<int>& labels, const std::stop_token& stop)
{
    constexpr int Run = 1024;
    Matrix scaled(scores.rows(), std::min(Run, scores.cols()));
    const auto lossAt = [&](double logSharpness) {
        const auto sharpness = float(std::exp(logSharpness));
        double loss = 0;
        inRuns(scores.cols(), Run, stop, [&](int first, int count) {
            for (int label = 0; label < scores.rows(); ++label)
                std::ranges::transform(scores.row(label).subspan(first, count), scaled.row(label).begin(),
                                       [sharpness](float score) { return sharpness * score; });
            loss += kernels::softmaxResiduals(target(scaled), scores.rows(), count, &labels[first]);
        });
        return loss;
    };
    const auto [logSharpness, loss] = boost::math::tools::brent_find_minima(lossAt, 0.0, 4.0, 8);
    return {float(std::exp(logSharpness)), loss};
}

/// The mean distance, as the kernel measures it, from each row of a shuffled sample to the next.
double typicalDistance(const Matrix& sample, Kind kind)
{
    const auto measure = kind == Kind::Gaussian ? kernels::squaredDistances : kernels::absoluteDistances;
    double sum = 0;
    for (int row = 0; row + 1 < sample.rows(); ++row) {
        float distance = 0;
        measure(block(sample).someRows(row, 1), block(sample).someRows(row + 1, 1).transposed(), {&distance, 0});
        sum += distance;
    }
    return std::max(sum / (sample.rows() - 1), 1e-6);
}

struct Setting {
    KernelFunction kernel;
    float penalty;
};

/// Walks downhill in leave-one-out log loss over a grid of widths and penalties, from its middle.
Setting tune(const Examples& sample, Kind kind, const std::stop_token& stop)
{
    using Point = std::pair<int, int>;
    const double distance = typicalDistance(sample.inputs, kind);
    const auto settingAt = [&](Point point) {
        return Setting{{kind, float(std::pow(2, point.first) / distance)}, float(0.25 * std::pow(4, point.second))};
    };
    std::map<Point, double> losses;
    const auto lossAt = [&](Point point) {
        if (std::abs(point.first) > 5 || point.second < -5 || point.second > 2)
            return std::numeric_limits<double>::infinity();
        if (!losses.contains(point)) {
            const auto [kernel, penalty] = settingAt(point);
            losses[point] = calibrate(solveRidge(sample, kernel, penalty, stop).heldOut, sample.labels, stop).loss;
        }
        return losses[point];
    };
    Point best{0, 0};
    for (bool moved = true; moved;) {
        moved = false;
        // A wider kernel with a lower penalty fits about as closely, so the valley runs along the diagonal.
        for (const auto& [narrower, stiffer] : {Point{1, 0}, {-1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, 1}}) {
            const Point next{best.first + narrower, best.second + stiffer};
            if (lossAt(next) < 0.997 * lossAt(best)) {
                best = next;
                moved = true;
            }
        }
    }
    return settingAt(best);
}

class RidgeModel final : public EncodedModel {
public:
    RidgeModel(Matrix centres, Setting setting, RidgeSolution solution, float sharpness, const std::stop_token& stop)
        : m_centres(std::move(centres)), m_kernel(setting.kernel), m_penalty(setting.penalty),
          m_coefficients(std::move(solution.coefficients)), m_sharpness(sharpness),
          m_heldOut(softmax(solution.heldOut, stop))
    {
    }

    Matrix probabilities(MatrixView inputs, const std::stop_token& stop) const override
    {
        Matrix values(m_centres.rows(), inputs.rows());
        m_kernel.evaluate(block(m_centres), block(transposed(inputs, stop)), target(values), stop);
        return softmax(product(block(m_coefficients), block(values), stop), stop);
    }

    Matrix heldOut() const override { return m_heldOut; }

    QMap<QString, QString> chosen() const override
    {
        constexpr int Digits = 2;
        return {{"gamma", QString::number(m_kernel.gamma, 'g', Digits)},
                {"penalty", QString::number(m_penalty, 'g', Digits)}};
    }

    void write(ModelWriter& out) const override
    {
        out.kind("kernel-ridge");
        out.matrix(m_centres);
        m_kernel.write(out);
        out.matrix(m_coefficients);
        out.real(m_sharpness);
    }

private:
    Matrix softmax(const Matrix& byClass, const std::stop_token& stop) const
    {
        Matrix all(byClass.cols(), byClass.rows());
        inRuns(all.rows(), 1024, stop, [&](int first, int count) {
            Matrix scores = copyOf(block(byClass).someCols(first, count).transposed(), all.cols(), stop);
            for (float& score : scores.values())
                score *= m_sharpness;
            softmaxRows(scores);
            all.setRows(first, scores);
        });
        return all;
    }

    Matrix m_centres;
    KernelFunction m_kernel;
    float m_penalty;
    Matrix m_coefficients;
    float m_sharpness;
    Matrix m_heldOut;
};

template <Kind Kernel>
class KernelRidgeLearner final : public NumericLearner {
public:
    explicit KernelRidgeLearner(const Params& params)
        : NumericLearner(scalingOf(params)), m_centres(params.integer("centres"))
    {
    }

    bool estimatesItself() const override { return true; }

    Cost cost(const Shape& shape) const override
    {
        const auto exactly = [&](double rows) { return rows * rows * (rows / 3 + shape.inputs + shape.classes + 200); };
        const double rank = isExact(shape.rows) ? shape.rows : m_centres;
        const double last = isExact(shape.rows) ? exactly(shape.rows) : 2 * shape.rows * rank * (rank + shape.inputs);
        const double tuning = 12 * exactly(std::min<double>(shape.rows, MostRowsToTune));
        return withEncoding(shape, {1.5e-11 * (tuning + last + shape.rows * rank * shape.inputs),
                                    rank * (10 * rank + 4 * shape.inputs) + 8 * shape.rows * shape.classes});
    }

private:
    /// Below this the approximation would save no time.
    bool isExact(double rows) const { return rows <= 2 * m_centres; }

    EncodedModelPtr learn(Examples examples, Seed seed, const std::stop_token& stop) const override
    {
        auto [kernel, penalty] = tune(examples.subset(examples.randomRows(MostRowsToTune, seed)), Kernel, stop);
        penalty = std::max(penalty, 1e-6F * float(examples.size()));
        const bool exact = isExact(examples.size());
        Matrix centres = exact ? examples.inputs : pickRows(examples.inputs, examples.randomRows(m_centres, seed));
        RidgeSolution solution = exact ? solveRidge(examples, kernel, penalty, stop)
                                       : solveLowRankRidge(examples, centres, kernel, penalty, stop);
        const float sharpness = calibrate(solution.heldOut, examples.labels, stop).sharpness;
        return std::make_unique<RidgeModel>(std::move(centres), Setting{.kernel = kernel, .penalty = penalty},
                                            std::move(solution), sharpness, stop);
    }

    int m_centres;
};

} // namespace

EncodedModelPtr readKernelRidge(ModelReader& in, EncodedShape shape)
{
    Matrix centres = in.matrix(ModelReader::AnySize, shape.inputs);
    ModelReader::require(centres.rows() > 0 && centres.rows() <= 2 * MostCentres);
    const KernelFunction kernel = KernelFunction::read(in);
    RidgeSolution solution{.coefficients = in.matrix(shape.classes, centres.rows())};
    const float sharpness = in.single();
    return std::make_unique<RidgeModel>(std::move(centres), Setting{.kernel = kernel}, std::move(solution), sharpness,
                                        std::stop_token());
}

std::vector<LearnerSpec> kernelRidgeSpecs()
{
    const std::vector params{
        Param::integer("centres", tr("Centres"), 2000, 10, MostCentres,
                       tr("With more than twice this many rows, the kernel is approximated from this many of them.")),
        scalingParam({Scaling::Standard, Scaling::MinMax, Scaling::Rank})};
    return {{"ridge-gaussian", tr("Gaussian ridge"), tr("Neighbours and kernels"),
             tr("Kernel ridge regression with a smooth kernel. It tunes and rates itself by leave-one-out."), params,
             construct<KernelRidgeLearner<Kind::Gaussian>>},
            {"ridge-laplacian", tr("Laplacian ridge"), tr("Neighbours and kernels"),
             tr("Kernel ridge regression with a kernel that allows sharp changes along each feature. It tunes and "
                "rates itself by leave-one-out."),
             params, construct<KernelRidgeLearner<Kind::Laplacian>>}};
}

} // namespace cawpe
