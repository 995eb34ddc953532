#include "core/learners/numeric/algebra.h"
#include "core/learners/numeric/numeric_learner.h"
#include "core/learners/numeric/numeric_learners.h"
#include "core/learners/numeric/readers.h"
#include "core/learners/storage/model_reader.h"
#include "core/learners/storage/model_writer.h"
#include "core/support/eigen_map.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

// Both work in double precision, as their variances may be as small as 1e-9.

Eigen::VectorXd pointAt(MatrixView inputs, int row)
{
    return eigen(inputs).row(row).cast<double>();
}

Eigen::VectorXd meanOf(MatrixView inputs, const std::vector<int>& rows, const std::stop_token& stop)
{
    Eigen::VectorXd sum = Eigen::VectorXd::Zero(inputs.cols());
    for (const int row : rows) {
        throwIfStopped(stop);
        sum += eigen(inputs).row(row).cast<double>();
    }
    return sum / double(rows.size());
}

template <typename Dense>
std::span<const double> cellsOf(const Dense& dense)
{
    return {dense.data(), std::size_t(dense.size())};
}

Eigen::VectorXd readVector(ModelReader& in, int size)
{
    return Eigen::VectorXd::Map(in.doubles(size).data(), size);
}

/// A Gaussian with independent inputs.
class DiagonalGaussian {
public:
    static constexpr std::string_view Kind = "naive-bayes";

    DiagonalGaussian(MatrixView inputs, const std::vector<int>& rows, const std::stop_token& stop)
        : m_mean(meanOf(inputs, rows, stop))
    {
        Eigen::VectorXd squares = Eigen::VectorXd::Zero(inputs.cols());
        for (const int row : rows) {
            throwIfStopped(stop);
            squares += (eigen(inputs).row(row).cast<double>().transpose() - m_mean).cwiseAbs2();
        }
        m_precisions = (squares.array() / double(rows.size()) + 1e-9).inverse();
        m_logScale = m_precisions.array().log().sum() / 2;
    }

    DiagonalGaussian(ModelReader& in, int inputs)
        : m_mean(readVector(in, inputs)), m_precisions(readVector(in, inputs)), m_logScale(in.real())
    {
    }

    void write(ModelWriter& out) const
    {
        out.doubles(cellsOf(m_mean));
        out.doubles(cellsOf(m_precisions));
        out.real(m_logScale);
    }

    double logDensity(const Eigen::VectorXd& point) const
    {
        return m_logScale - (point - m_mean).cwiseAbs2().dot(m_precisions) / 2;
    }

private:
    Eigen::VectorXd m_mean;
    Eigen::VectorXd m_precisions;
    double m_logScale;
};

class FullGaussian {
public:
    static constexpr std::string_view Kind = "qda";
    static constexpr int MostInputs = 3000;

    FullGaussian(MatrixView inputs, const std::vector<int>& rows, const std::stop_token& stop)
        : m_mean(meanOf(inputs, rows, stop)), m_factor(1e-6 * Eigen::MatrixXd::Identity(inputs.cols(), inputs.cols()))
    {
        const int width = inputs.cols();
        const double share = 1 / std::max(double(rows.size()) - 1, 1.0);
        for (const int row : rows) {
            throwIfStopped(stop);
            const Eigen::VectorXd gap = pointAt(inputs, row) - m_mean;
            for (int j = 0; j < width; ++j)
                m_factor.col(j).tail(width - j) += share * gap[j] * gap.tail(width - j);
        }
        // Cholesky's factor a column at a time, as Eigen's own cannot be stopped.
        for (int j = 0; j < width; ++j) {
            throwIfStopped(stop);
            auto column = m_factor.col(j).tail(width - j);
            column.noalias() -= m_factor.bottomLeftCorner(width - j, j) * m_factor.row(j).head(j).transpose();
            column /= std::sqrt(column[0]);
        }
        m_logScale = -m_factor.diagonal().array().log().sum();
    }

    FullGaussian(ModelReader& in, int inputs) : m_mean(readVector(in, inputs)), m_logScale(in.real())
    {
        ModelReader::require(inputs <= MostInputs);
        m_factor = Eigen::MatrixXd::Map(in.doubles(inputs * inputs).data(), inputs, inputs);
    }

    void write(ModelWriter& out) const
    {
        out.doubles(cellsOf(m_mean));
        out.real(m_logScale);
        out.doubles(cellsOf(m_factor));
    }

    double logDensity(const Eigen::VectorXd& point) const
    {
        return m_logScale - m_factor.triangularView<Eigen::Lower>().solve(point - m_mean).squaredNorm() / 2;
    }

private:
    Eigen::VectorXd m_mean;
    Eigen::MatrixXd m_factor;
    double m_logScale;
};

/// Bayes' rule over one density for each class.
template <typename Density>
class BayesModel final : public EncodedModel {
public:
    BayesModel(const Examples& examples, const std::stop_token& stop)
    {
        for (const std::vector<int>& rows : examples.byClass()) {
            m_densities.emplace_back(examples.inputs, rows, stop);
            m_logPriors.push_back(std::log(rows.size()));
        }
    }

    BayesModel(ModelReader& in, EncodedShape shape) : m_logPriors(in.doubles(shape.classes))
    {
        for (int label = 0; label < shape.classes; ++label)
            m_densities.emplace_back(in, shape.inputs);
    }

    void write(ModelWriter& out) const override
    {
        out.kind(Density::Kind);
        out.doubles(m_logPriors);
        for (const Density& density : m_densities)
            density.write(out);
    }

    Matrix probabilities(MatrixView inputs, const std::stop_token& stop) const override
    {
        Matrix scores(inputs.rows(), int(m_densities.size()));
        Eigen::ArrayXd logs(scores.cols());
        for (int row = 0; row < inputs.rows(); ++row) {
            const Eigen::VectorXd point = pointAt(inputs, row);
            for (int label = 0; label < scores.cols(); ++label) {
                throwIfStopped(stop);
                logs[label] = m_logPriors[label] + m_densities[label].logDensity(point);
            }
            eigen(scores).row(row) = (logs - logs.maxCoeff()).max(-1e3).cast<float>();
        }
        softmaxRows(scores);
        return scores;
    }

private:
    std::vector<Density> m_densities;
    std::vector<double> m_logPriors;
};

class NaiveBayesLearner final : public NumericLearner {
public:
    explicit NaiveBayesLearner(const Params&) : NumericLearner(Scaling::Standard) {}

    Cost cost(const Shape& shape) const override
    {
        return withEncoding(
            shape, {3e-10 * shape.rows * (shape.inputs + 20) * (shape.classes + 4), 16 * shape.inputs * shape.classes});
    }

private:
    EncodedModelPtr learn(Examples examples, Seed, const std::stop_token& stop) const override
    {
        return std::make_unique<BayesModel<DiagonalGaussian>>(examples, stop);
    }
};

class QdaLearner final : public NumericLearner {
public:
    explicit QdaLearner(const Params&) : NumericLearner(Scaling::Standard) {}

    Cost cost(const Shape& shape) const override
    {
        const double width = std::min<double>(shape.inputs, MostInputs) + 10;
        return withEncoding(shape, {1e-10 * width * width * (shape.classes + 1) * (shape.rows + width / 3),
                                    8 * width * width * shape.classes});
    }

private:
    static constexpr int MostInputs = FullGaussian::MostInputs;

    EncodedModelPtr learn(Examples examples, Seed, const std::stop_token& stop) const override
    {
        if (examples.width() > MostInputs)
            throw InputError(fill(tr("QDA takes up to %1 inputs, and this data makes %2. Naive Bayes has no limit."),
                                  groupedNumber(MostInputs), groupedNumber(examples.width())));
        return std::make_unique<BayesModel<FullGaussian>>(examples, stop);
    }
};

} // namespace

EncodedModelPtr readNaiveBayes(ModelReader& in, EncodedShape shape)
{
    return std::make_unique<BayesModel<DiagonalGaussian>>(in, shape);
}

EncodedModelPtr readQda(ModelReader& in, EncodedShape shape)
{
    return std::make_unique<BayesModel<FullGaussian>>(in, shape);
}

std::vector<LearnerSpec> gaussianSpecs()
{
    return {{"naive-bayes",
             tr("Naive Bayes"),
             tr("Linear and Gaussian"),
             tr("One bell curve for each class and feature, as if the features were independent."),
             {},
             construct<NaiveBayesLearner>},
            {"qda",
             tr("QDA"),
             tr("Linear and Gaussian"),
             tr("Quadratic discriminant analysis: one Gaussian for each class, with its own correlations."),
             {},
             construct<QdaLearner>}};
}

} // namespace cawpe
