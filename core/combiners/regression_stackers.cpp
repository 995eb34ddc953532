#include "core/combiners/regression_stackers.h"

#include "core/combiners/model_tree.h"
#include "core/support/error.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr int RowsAtOnce = 256;
/// A class's tree sees only this many inputs, those most correlated with the class, so that time is linear in classes.
constexpr int Shortlist = 32;
/// Linear regressions share their work, and need the shortlist only past this many inputs.
constexpr int MostSharedInputs = 256;

enum class Inputs {
    Probabilities,
    Extended, ///< Also each probability times its member's largest, and each member's entropy.
};

int inputCount(const MemberProbabilities& predicted, Inputs kind)
{
    const int classes = predicted.rows.classCount();
    return int(predicted.members.size()) * (kind == Inputs::Extended ? 2 * classes + 1 : classes);
}

void writeInputs(const MemberProbabilities& predicted, int row, Inputs kind, float* out)
{
    for (const MatrixView member : predicted.members) {
        const std::span<const float> probabilities = member.row(row);
        out = std::ranges::copy(probabilities, out).out;
        if (kind == Inputs::Probabilities)
            continue;
        const float largest = std::ranges::max(probabilities);
        double entropy = 0;
        for (const float p : probabilities) {
            *out++ = p * largest;
            entropy -= p > 0 ? p * std::log2(p) : 0;
        }
        *out++ = float(entropy);
    }
}

/// The training rows' inputs, stored by input.
class InputTable {
public:
    InputTable(const MemberProbabilities& train, Inputs kind, const std::stop_token& stop)
        : m_labels(train.rows.labels()), m_values(inputCount(train, kind), train.rows.size()),
          m_relevance(train.rows.classCount(), m_values.rows())
    {
        std::vector<float> inputs(width());
        for (int row = 0; row < rows(); ++row) {
            throwIfStopped(stop);
            writeInputs(train, row, kind, inputs.data());
            for (int input = 0; input < width(); ++input)
                m_values(input, row) = inputs[input];
        }
        for (int input = 0; input < width(); ++input)
            measureRelevance(input);
    }

    int rows() const { return m_values.cols(); }
    int width() const { return m_values.rows(); }

    /// Ascending.
    std::vector<int> shortlistFor(int label) const
    {
        std::vector<int> inputs = indices(width());
        std::ranges::stable_sort(inputs, std::greater(), [&](int input) { return m_relevance(label, input); });
        inputs.resize(std::min(Shortlist, width()));
        std::ranges::sort(inputs);
        return inputs;
    }

    /// `count` rows from `first`: the inputs, then whether the row is of each of the classes.
    Matrix block(int first, int count, std::span<const int> inputs, std::span<const int> classes) const
    {
        Matrix block(count, int(inputs.size() + classes.size()));
        for (int row = 0; row < count; ++row) {
            float* out = block.row(row).data();
            for (const int input : inputs)
                *out++ = m_values(input, first + row);
            for (const int label : classes)
                *out++ = float(m_labels[first + row] == label);
        }
        return block;
    }

    std::vector<int> rowsSortedBy(int input) const
    {
        std::vector<int> order = indices(rows());
        std::ranges::stable_sort(order, {}, [values = m_values.row(input)](int row) { return values[row]; });
        return order;
    }

private:
    void measureRelevance(int input)
    {
        const std::span<const float> values = m_values.row(input);
        const double mean = std::accumulate(values.begin(), values.end(), 0.0) / rows();
        std::vector<double> sums(m_relevance.rows());
        double squares = 0;
        for (int row = 0; row < rows(); ++row) {
            sums[m_labels[row]] += values[row] - mean;
            squares += (values[row] - mean) * (values[row] - mean);
        }
        for (int label = 0; label < m_relevance.rows(); ++label)
            m_relevance(label, input) = squares > 0 ? float(std::abs(sums[label]) / std::sqrt(squares)) : 0;
    }

    std::vector<int> m_labels;
    Matrix m_values;
    /// Classes x inputs. Within a class, it is proportional to the size of the correlation.
    Matrix m_relevance;
};

/// A class's regression, on some of the inputs.
template <typename Regression>
struct ClassScore {
    std::vector<int> inputs;
    Regression regression;
};

template <typename Regression>
Combination combinationOf(std::vector<ClassScore<Regression>> classes, Inputs kind)
{
    return [classes = std::move(classes), kind](const MemberProbabilities& test) {
        Matrix scores(test.rows.size(), int(classes.size()));
        std::vector<float> all(inputCount(test, kind));
        std::vector<float> chosen(all.size());
        for (int row = 0; row < scores.rows(); ++row) {
            writeInputs(test, row, kind, all.data());
            for (int label = 0; label < scores.cols(); ++label) {
                std::ranges::transform(classes[label].inputs, chosen.begin(), [&](int input) { return all[input]; });
                scores(row, label) = float(std::max(0.0, classes[label].regression.predict(chosen)));
            }
        }
        normaliseRows(scores);
        return scores;
    };
}

void addLinearScores(const InputTable& table, const std::vector<int>& inputs, std::span<const int> classes,
                     std::vector<ClassScore<LinearModel>>& scores, const std::stop_token& stop)
{
    const std::vector<int> columns = indices(int(inputs.size() + classes.size()));
    Moments moments(int(columns.size()));
    for (int first = 0; first < table.rows(); first += RowsAtOnce) {
        throwIfStopped(stop);
        moments.add(table.block(first, std::min(RowsAtOnce, table.rows() - first), inputs, classes));
    }
    for (LinearModel& model :
         fitLinearModels(moments, indices(int(inputs.size())), std::span(columns).last(classes.size()), stop))
        scores.push_back({inputs, std::move(model)});
}

Combination fitLinear(const MemberProbabilities& train, Inputs kind, const std::stop_token& stop)
{
    const InputTable table(train, kind, stop);
    const std::vector<int> classes = indices(train.rows.classCount());
    std::vector<ClassScore<LinearModel>> scores;
    if (table.width() <= MostSharedInputs) {
        addLinearScores(table, indices(table.width()), classes, scores, stop);
    } else {
        for (const int& label : classes)
            addLinearScores(table, table.shortlistFor(label), {&label, 1}, scores, stop);
    }
    return combinationOf(std::move(scores), kind);
}

Combination fitModelTrees(const MemberProbabilities& train, const CombinerContext& context)
{
    const InputTable table(train, Inputs::Probabilities, context.stop);
    std::vector<std::vector<int>> sorted;
    for (int input = 0; input < table.width(); ++input) {
        throwIfStopped(context.stop);
        sorted.push_back(table.rowsSortedBy(input));
    }
    std::vector<ClassScore<ModelTree>> scores;
    for (int label = 0; label < train.rows.classCount(); ++label) {
        const std::vector<int> inputs = table.shortlistFor(label);
        std::vector<std::vector<int>> orders;
        for (const int input : inputs)
            orders.push_back(sorted[input]);
        scores.push_back(
            {inputs, ModelTree(table.block(0, table.rows(), inputs, {&label, 1}), std::move(orders), context.stop)});
    }
    return combinationOf(std::move(scores), Inputs::Probabilities);
}

auto linearFit(Inputs kind)
{
    return [kind](const MemberProbabilities& train, const CombinerContext& context) {
        return fitLinear(train, kind, context.stop);
    };
}

} // namespace

CombinerSpec linearStacker()
{
    return {"smlr",
            tr("Linear stack"),
            tr("One linear regression a class, on all the members' probabilities."),
            {},
            linearFit(Inputs::Probabilities)};
}

CombinerSpec extendedLinearStacker()
{
    return {"smlre",
            tr("Extended stack"),
            tr("One linear regression a class, on the members' probabilities and on how sure each member is."),
            {},
            linearFit(Inputs::Extended)};
}

CombinerSpec modelTreeStacker()
{
    return {"smm5",
            tr("Model tree stack"),
            tr("One M5 tree of linear regressions a class, on the members' probabilities."),
            {},
            fitModelTrees};
}

} // namespace cawpe
