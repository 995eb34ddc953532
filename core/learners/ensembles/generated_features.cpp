#include "core/learners/description.h"
#include "core/learners/ensembles/ensemble_learners.h"
#include "core/learners/registry.h"
#include "core/learners/storage/model_reader.h"
#include "core/learners/storage/model_writer.h"
#include "core/learners/target_statistics.h"
#include "core/support/text.h"

#include <set>

namespace cawpe {
namespace {

/// A number with fewer values than this is left out of the arithmetic.
constexpr std::size_t FewestValuesInArithmetic = 5;
constexpr int MostCrosses = 40;

/// A column that is made from two others.
struct Generated {
    enum Kind { Ratio, Difference, Product, Sum, Cross };

    Kind kind;
    int first;
    int second;
    /// Of a cross, the pairs of slots that training saw, as keyOf() gives them. Ascending.
    std::vector<double> keys;

    static constexpr double SlotsInKey = 1 << 26;
    static double keyOf(double a, double b) { return slotOf(a) * SlotsInKey + slotOf(b); }

    double cellOf(double a, double b) const
    {
        if (kind != Cross) {
            const double value = std::array{a / b, a - b, a * b, a + b}[kind];
            return std::isfinite(value) ? value : Missing;
        }
        const auto found = std::ranges::lower_bound(keys, keyOf(a, b));
        return found != keys.end() && *found == keyOf(a, b) ? double(found - keys.begin()) : Missing;
    }

    ColumnPtr columnOf(const Dataset& data) const
    {
        const Column& a = *data.features[first];
        const Column& b = *data.features[second];
        std::vector<double> cells(a.size());
        for (int row = 0; row < a.size(); ++row)
            cells[row] = cellOf(a[row], b[row]);
        const QString name = fill("%1 %2 %3", a.name(), QString(u"/−×+&"[kind]), b.name());
        if (kind != Cross)
            return Column::numeric(name, std::move(cells));
        QStringList categories;
        for (const double key : keys)
            categories << fill("%1 & %2", a.categories().value(qsizetype(key / SlotsInKey) - 1, tr("(blank)")),
                               b.categories().value(qsizetype(std::fmod(key, SlotsInKey)) - 1, tr("(blank)")));
        return Column::categorical(name, categories, std::move(cells));
    }
};

Dataset withGenerated(const Rows& rows, const std::vector<Generated>& generated, const std::stop_token& stop)
{
    const Dataset own = rows.data().withRows(rows.indices());
    std::vector<ColumnPtr> columns = own.features;
    for (const Generated& one : generated) {
        throwIfStopped(stop);
        columns.push_back(one.columnOf(own));
    }
    return own.withFeatures(std::move(columns));
}

class GeneratedModel final : public Model, public DescribedModel {
public:
    GeneratedModel(std::vector<Generated> generated, ModelPtr model)
        : m_generated(std::move(generated)), m_model(std::move(model))
    {
    }

    Matrix predict(const Rows& rows, const std::stop_token& stop) const override
    {
        const Dataset wider = withGenerated(rows, m_generated, stop);
        return m_model->predict(Rows(wider), stop);
    }

    Matrix heldOut() const override { return m_model->heldOut(); }

    ModelDescription describe(const DescriptionRequest& request) const override
    {
        const Dataset train = withGenerated(request.train, m_generated, request.stop);
        const Dataset heldOut = withGenerated(request.heldOut, m_generated, request.stop);
        return describeModel(
            *m_model, {.train = Rows(train), .heldOut = Rows(heldOut), .part = request.part, .stop = request.stop});
    }

    void write(ModelWriter& out) const override
    {
        out.kind("generated-features");
        out.count(m_generated.size());
        for (const Generated& one : m_generated) {
            for (const int value : {int(one.kind), one.first, one.second})
                out.integer(value);
            out.doubles(one.keys);
        }
        m_model->write(out);
    }

private:
    std::vector<Generated> m_generated;
    ModelPtr m_model;
};

bool hasManyValues(const Rows& rows, int feature)
{
    std::set<double> values;
    for (int i = 0; i < rows.size() && values.size() < FewestValuesInArithmetic; ++i) {
        if (const double value = rows.value(i, feature); !std::isnan(value))
            values.insert(value);
    }
    return values.size() >= FewestValuesInArithmetic;
}

/// At most `count` of the ways to join two of the features by one of the kinds, each once.
std::vector<Generated> drawn(const std::vector<int>& features, const std::vector<Generated::Kind>& kinds, int count,
                             Rng& rng)
{
    const int size = int(features.size());
    const double possible = 0.5 * size * (size - 1) * double(kinds.size());
    std::set<std::tuple<Generated::Kind, int, int>> chosen;
    while (double(chosen.size()) < std::min<double>(count, possible)) {
        const int first = rng.below(size);
        const int second = rng.below(size);
        if (first < second)
            chosen.emplace(kinds[rng.below(int(kinds.size()))], features[first], features[second]);
    }
    std::vector<Generated> all;
    for (const auto& [kind, first, second] : chosen)
        all.push_back({.kind = kind, .first = first, .second = second});
    return all;
}

class GeneratedFeatures final : public Learner {
public:
    explicit GeneratedFeatures(const Params& params)
        : m_base(createLearner(params.learner("base"))), m_count(params.integer("count"))
    {
    }

    ModelPtr fit(const Rows& train, Seed seed, const std::stop_token& stop) const override
    {
        // No label has a part in the choice, so the base learner's own estimate still holds.
        Rng rng(seed.named("pairs"));
        const auto isCategorical = [&](int feature) { return train.column(feature).isCategorical(); };
        const auto isNumber = [&](int feature) { return !isCategorical(feature) && hasManyValues(train, feature); };
        std::vector<Generated> generated =
            drawn(indicesWhere(train.featureCount(), isNumber),
                  {Generated::Ratio, Generated::Difference, Generated::Product, Generated::Sum}, m_count, rng);
        for (Generated& cross : drawn(indicesWhere(train.featureCount(), isCategorical), {Generated::Cross},
                                      std::min(m_count, MostCrosses), rng)) {
            std::set<double> keys;
            for (int i = 0; i < train.size(); ++i)
                keys.insert(Generated::keyOf(train.value(i, cross.first), train.value(i, cross.second)));
            cross.keys.assign(keys.begin(), keys.end());
            generated.push_back(std::move(cross));
        }
        const Dataset wider = withGenerated(train, generated, stop);
        return std::make_shared<const GeneratedModel>(std::move(generated), m_base->fit(Rows(wider), seed, stop));
    }

    Cost cost(const Shape& shape) const override
    {
        const double added = std::min<double>(m_count, 2 * shape.features * (shape.features - 1));
        const Cost base = m_base->cost({shape.rows, shape.features + added, shape.inputs + added, shape.classes});
        return {base.seconds + 1e-8 * shape.rows * added, base.bytes + 8 * shape.rows * (shape.features + added)};
    }

    bool estimatesItself() const override { return m_base->estimatesItself(); }
    bool tunesItself() const override { return true; }

private:
    LearnerPtr m_base;
    int m_count;
};

} // namespace

ModelPtr readGeneratedModel(ModelReader& in, const Dataset& data)
{
    const Dataset empty = data.withRows({});
    std::vector<Generated> generated;
    for (int left = in.count(); left > 0; --left) {
        const Generated& one = generated.emplace_back(Generated{.kind = Generated::Kind(in.index(Generated::Cross + 1)),
                                                                .first = in.index(data.featureCount()),
                                                                .second = in.index(data.featureCount()),
                                                                .keys = in.doubles()});
        const auto isKey = [](double key) { return key >= 0 && key < Generated::SlotsInKey * Generated::SlotsInKey; };
        const bool isCross = one.kind == Generated::Cross;
        ModelReader::require(data.features[one.first]->isCategorical() == isCross &&
                             data.features[one.second]->isCategorical() == isCross &&
                             std::ranges::all_of(one.keys, isKey) && std::ranges::is_sorted(one.keys));
    }
    ModelPtr model = in.model(withGenerated(Rows(empty), generated, {}));
    return std::make_shared<const GeneratedModel>(std::move(generated), std::move(model));
}

LearnerSpec generatedFeaturesSpec()
{
    return {"generated-features",
            tr("Generated features"),
            tr("Boosting"),
            tr("Fits a learner on the features and on random ratios, differences, products, sums and crosses of them."),
            {baseParam("bagged-boosting:columns=0.25"),
             Param::integer("count", tr("Most generated"), 100, 0, 10000,
                            tr("So many are made from numbers, and as many, up to 40, from categories."))},
            construct<GeneratedFeatures>};
}

} // namespace cawpe
