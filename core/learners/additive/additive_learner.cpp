#include "core/learners/additive/additive_learner.h"

#include "core/data/present_classes.h"
#include "core/learners/additive/term_trainer.h"
#include "core/learners/category_coder.h"
#include "core/learners/description.h"
#include "core/learners/storage/model_reader.h"
#include "core/learners/storage/model_writer.h"
#include "core/learners/trees/tree_learner.h"
#include "core/support/text.h"

#include <deque>
#include <map>

namespace cawpe {
namespace {

constexpr int BinsInPair = 14;
constexpr int PatienceInRounds = 20;
/// What a guess at the cost allows for.
constexpr double UsualRounds = 50;

class TermModel final : public Model, public DescribedModel {
public:
    TermModel(std::vector<Binning> binnings, std::vector<Term> terms, PresentClasses present, FoldBag bag = {})
        : m_binnings(std::move(binnings)), m_terms(std::move(terms)), m_present(std::move(present)),
          m_bag(std::move(bag))
    {
    }

    Matrix predict(const Rows& rows, const std::stop_token& stop) const override
    {
        std::vector<std::vector<int>> bins(m_binnings.size());
        const auto binsOf = [&](int axis) -> const std::vector<int>& {
            return bins[axis].empty() ? bins[axis] = m_binnings[axis].binsOf(rows) : bins[axis];
        };
        Matrix scores(outputCount(m_present.count()), rows.size());
        for (const Term& term : m_terms) {
            throwIfStopped(stop);
            std::vector<int> cells = binsOf(term.axes[0]);
            if (term.axes[1] != Term::None)
                std::ranges::transform(
                    cells, binsOf(term.axes[1]), cells.begin(),
                    [width = m_binnings[term.axes[1]].size()](int a, int b) { return a * width + b; });
            for (int output = 0; output < scores.rows(); ++output) {
                for (int row = 0; row < rows.size(); ++row)
                    scores(output, row) += term.scores(output, cells[row]);
            }
        }
        return m_present.widened(m_present.count() == 1 ? Matrix(rows.size(), 1, 1) : termProbabilities(scores));
    }

    Matrix heldOut() const override { return m_present.widened(m_bag.heldOut); }

    ModelDescription describe(const DescriptionRequest& request) const override
    {
        ModelDescription description{.chosen = {{"rounds", asText(m_bag.steps)}}};
        for (const Term& term : m_terms) {
            if (term.axes[1] == Term::None && request.heldOut.size() > 0)
                description.curves.push_back(curveOf(term, request.train));
        }
        return description;
    }

    void write(ModelWriter& out) const override
    {
        out.kind("additive-tables");
        out.presentClasses(m_present);
        out.count(m_binnings.size());
        for (const Binning& binning : m_binnings)
            binning.write(out);
        out.count(m_terms.size());
        for (const Term& term : m_terms) {
            out.integers(term.axes);
            out.matrix(term.scores);
        }
    }

private:
    ModelDescription::Curve curveOf(const Term& term, const Rows& train) const
    {
        const Binning& binning = m_binnings[term.axes[0]];
        const Column& column = train.column(binning.feature);
        std::vector<ModelDescription::Curve::Step> steps(binning.size());
        for (int i = 0; const int bin : binning.binsOf(train)) {
            // A running mean, as a sum might overflow.
            const double rows = ++steps[bin].rows;
            steps[bin].value = steps[bin].value * (1 - 1 / rows) + train.value(i++, binning.feature) / rows;
        }
        const int firstPlace = m_present.count() - term.scores.rows();
        for (int output = 0; output < term.scores.rows(); ++output) {
            double mean = 0;
            for (int bin = 0; bin < binning.size(); ++bin)
                mean += term.scores(output, bin) * double(steps[bin].rows) / train.size();
            for (int bin = 0; bin < binning.size(); ++bin) {
                steps[bin].byClass.resize(train.classCount());
                steps[bin].byClass[m_present.label(firstPlace + output)] = term.scores(output, bin) - mean;
            }
        }
        for (int bin = 0; binning.isCategorical && bin + 1 < binning.size(); ++bin)
            steps[bin].value = binning.edges[bin];
        std::erase_if(steps, [](const auto& step) { return step.rows == 0; });
        return {.feature = column.name(), .categories = column.categories(), .steps = std::move(steps)};
    }

    std::vector<Binning> m_binnings;
    std::vector<Term> m_terms;
    PresentClasses m_present;
    FoldBag m_bag;
};

/// The mean of the trainers' tables. A pair that a trainer lacks counts as 0 there.
std::vector<Term> meanTerms(const std::deque<TermTrainer>& trainers, int first)
{
    std::map<std::array<int, 2>, Matrix> sums;
    const auto count = float(int(trainers.size()) - first);
    for (auto trainer = trainers.begin() + first; trainer != trainers.end(); ++trainer) {
        for (const Term& term : trainer->kept()) {
            Matrix& sum = sums.try_emplace(term.axes, term.scores.rows(), term.scores.cols()).first->second;
            std::ranges::transform(sum.values(), term.scores.values(), sum.data(),
                                   [count](float total, float score) { return total + score / count; });
        }
    }
    std::vector<Term> terms;
    for (auto& [axes, scores] : sums)
        terms.push_back({.axes = axes, .scores = std::move(scores)});
    return terms;
}

class AdditiveLearner final : public Learner {
public:
    explicit AdditiveLearner(const Params& params)
        : m_pairs(params.integer("pairs")), m_bins(params.integer("bins")),
          m_rate(params.real("rate")), m_bag{.folds = params.integer("folds"),
                                             .mostSteps = params.integer("rounds"),
                                             .patience = PatienceInRounds}
    {
    }

    ModelPtr fit(const Rows& train, Seed seed, const std::stop_token& stop) const override
    {
        return fitWithCodedCategories(train, seed, stop, [&](const Rows& coded) { return fitBag(coded, seed, stop); });
    }

    Cost cost(const Shape& shape) const override
    {
        const double pairs = std::min<double>(m_pairs, shape.features * shape.features / 2);
        const double outputs = outputCount(int(shape.classes));
        const double visits = (shape.features + pairs + 10) * shape.rows;
        const double cells = shape.features * std::min<double>(m_bins, shape.rows) + pairs * BinsInPair * BinsInPair;
        const double rounds = m_bag.folds * std::min<double>(UsualRounds, m_bag.mostSteps);
        const Cost ranking = rankingCost(shape);
        return {ranking.seconds + rounds * outputs * (1.2e-9 * visits + 1e-8 * cells),
                ranking.bytes + m_bag.folds * (2 * visits + outputs * (16 * shape.rows + 8 * cells))};
    }

    bool estimatesItself() const override { return true; }

private:
    ModelPtr fitBag(const Rows& train, Seed seed, const std::stop_token& stop) const
    {
        PresentClasses present(train);
        if (present.count() == 1)
            return std::make_shared<const TermModel>(std::vector<Binning>(), std::vector<Term>(), std::move(present),
                                                     FoldBag{.heldOut = Matrix(train.size(), 1, 1)});
        const RankedRows ranked(train, stop);
        BinnedRows data{.labels = present.placesOf(train), .classes = present.count()};
        for (const int bins : {m_bins, std::min(m_bins, BinsInPair)}) {
            for (int feature = 0; feature < train.featureCount(); ++feature) {
                throwIfStopped(stop);
                data.bins.push_back(data.binnings.emplace_back(Binning::of(ranked, feature, bins)).binsOf(train));
            }
        }
        std::deque<TermTrainer> trainers;
        const auto start = [&](const Partition& rows) -> FoldTrainer& {
            return trainers.emplace_back(data, rows, m_pairs, m_rate);
        };
        FoldBag bag = trainFoldBag({.labels = data.labels, .classes = data.classes, .facts = ranked.facts}, m_bag,
                                   start, seed, stop);
        std::vector<Term> terms = meanTerms(trainers, bag.firstTrainer);
        return std::make_shared<const TermModel>(std::move(data.binnings), std::move(terms), std::move(present),
                                                 std::move(bag));
    }

    int m_pairs;
    int m_bins;
    double m_rate;
    BagSettings m_bag;
};

} // namespace

ModelPtr readTermModel(ModelReader& in, const Dataset& data)
{
    PresentClasses present = in.presentClasses(data.classCount());
    std::vector<Binning> binnings;
    for (int left = in.count(); left > 0; --left)
        binnings.push_back(Binning::read(in, data));
    std::vector<Term> terms;
    for (int left = in.count(); left > 0; --left) {
        const std::vector<int> axes = in.integers(Term::None, int(binnings.size()) - 1, 2);
        ModelReader::require(axes[0] != Term::None);
        const auto cells = qint64(binnings[axes[0]].size()) * (axes[1] == Term::None ? 1 : binnings[axes[1]].size());
        ModelReader::require(cells <= std::numeric_limits<int>::max());
        terms.push_back({.axes = {axes[0], axes[1]}, .scores = in.matrix(outputCount(present.count()), int(cells))});
    }
    return std::make_shared<const TermModel>(std::move(binnings), std::move(terms), std::move(present));
}

LearnerSpec additiveSpec()
{
    return {"additive",
            tr("Additive model"),
            tr("Boosting"),
            tr("Adds up one curve for each feature and a table for some pairs, so that it can be read."),
            {Param::integer("pairs", tr("Pairs"), 30, 0, 1000, tr("How many pairs of features get a table.")),
             Param::integer("bins", tr("Bins"), 128, 2, 1024, tr("A curve has at most so many steps.")),
             Param::real("rate", tr("Learning rate"), 0.2, 0.001, 1,
                         tr("The share of each round's correction that is kept.")),
             Param::integer("rounds", tr("Most rounds"), 150, 1, 100000,
                            tr("It stops sooner once the held-out loss stops falling.")),
             bagFoldsParam(8)},
            construct<AdditiveLearner>};
}

} // namespace cawpe
