#include "core/learners/category_coder.h"

#include "core/learners/description.h"
#include "core/learners/storage/model_reader.h"
#include "core/learners/storage/model_writer.h"
#include "core/learners/target_statistics.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

/// A category with this share of the training rows keeps its name, so that it can interact with other columns.
constexpr double CommonShare = 0.04;
constexpr int LeastCommonRows = 10;

/// A column made from a column of many categories, by looking each cell up.
struct LookUp {
    int feature;
    QString name;
    /// Empty if the values are numbers.
    QStringList categories;
    /// By slotOf(). A category beyond them gets 0.
    std::vector<double> values;

    ColumnPtr columnOf(std::vector<double> cells) const
    {
        return categories.isEmpty() ? Column::numeric(name, std::move(cells))
                                    : Column::categorical(name, categories, std::move(cells));
    }

    std::vector<double> cellsOf(const Column& source) const
    {
        std::vector<double> cells(source.size());
        for (int row = 0; row < source.size(); ++row) {
            const int slot = slotOf(source[row]);
            cells[row] = slot < std::ssize(values) ? values[slot] : 0;
        }
        return cells;
    }

    void write(ModelWriter& out) const
    {
        out.integer(feature);
        out.bytes(name.toStdString());
        out.count(categories.size());
        for (const QString& category : categories)
            out.bytes(category.toStdString());
        out.doubles(values);
    }

    static LookUp read(ModelReader& in, const Dataset& data)
    {
        const auto text = [&] { return QString::fromStdString(std::string(in.bytes())); };
        LookUp lookUp{.feature = in.index(data.featureCount()), .name = text()};
        for (int left = in.count(); left > 0; --left)
            lookUp.categories << text();
        lookUp.values = in.doubles();
        const auto isCategory = [&](double value) { return value >= 0 && value < double(lookUp.categories.size()); };
        ModelReader::require(data.features[lookUp.feature]->isCategorical() &&
                             (lookUp.categories.isEmpty() || std::ranges::all_of(lookUp.values, isCategory)));
        return lookUp;
    }
};

/// The features that stay as they are, and the columns that follow them in place of the rest.
struct Coding {
    std::vector<int> kept;
    std::vector<LookUp> added;

    std::vector<ColumnPtr> keptOf(const Dataset& data) const
    {
        std::vector<ColumnPtr> columns;
        for (const int feature : kept)
            columns.push_back(data.features[feature]);
        return columns;
    }

    Dataset applied(const Rows& rows, const std::stop_token& stop) const
    {
        const Dataset own = rows.data().withRows(rows.indices());
        std::vector<ColumnPtr> columns = keptOf(own);
        for (const LookUp& lookUp : added) {
            throwIfStopped(stop);
            columns.push_back(lookUp.columnOf(lookUp.cellsOf(*own.features[lookUp.feature])));
        }
        return own.withFeatures(std::move(columns));
    }
};

class CodedModel final : public Model, public DescribedModel {
public:
    CodedModel(Coding coding, ModelPtr model) : m_coding(std::move(coding)), m_model(std::move(model)) {}

    Matrix predict(const Rows& rows, const std::stop_token& stop) const override
    {
        const Dataset coded = m_coding.applied(rows, stop);
        return m_model->predict(Rows(coded), stop);
    }

    ModelDescription describe(const DescriptionRequest& request) const override
    {
        const Dataset train = m_coding.applied(request.train, request.stop);
        const Dataset heldOut = m_coding.applied(request.heldOut, request.stop);
        return describeModel(
            *m_model, {.train = Rows(train), .heldOut = Rows(heldOut), .part = request.part, .stop = request.stop});
    }

    Matrix heldOut() const override { return m_model->heldOut(); }

    void write(ModelWriter& out) const override
    {
        out.kind("coded-categories");
        out.integers(m_coding.kept);
        out.count(m_coding.added.size());
        for (const LookUp& added : m_coding.added)
            added.write(out);
        m_model->write(out);
    }

private:
    Coding m_coding;
    ModelPtr m_model;
};

/// The rows in each slot.
std::vector<int> slotCounts(const Rows& rows, int feature)
{
    std::vector<int> counts(rows.column(feature).categories().size() + 1);
    for (int i = 0; i < rows.size(); ++i)
        ++counts[slotOf(rows.value(i, feature))];
    return counts;
}

bool hasManyCategories(const Rows& rows, int feature)
{
    if (rows.column(feature).categories().size() <= MostPlainCategories)
        return false;
    const std::vector<int> counts = slotCounts(rows, feature);
    return std::count_if(counts.begin() + 1, counts.end(), [](int count) { return count > 0; }) > MostPlainCategories;
}

/// Its first category pools all that are not common.
LookUp commonCategories(const Rows& rows, int feature)
{
    const Column& column = rows.column(feature);
    const std::vector<int> counts = slotCounts(rows, feature);
    LookUp pooled{.feature = feature,
                  .name = column.name(),
                  .categories = {tr("(other)")},
                  .values = std::vector<double>(counts.size())};
    for (int slot = 0; slot < std::ssize(counts); ++slot) {
        if (counts[slot] < std::max<double>(LeastCommonRows, CommonShare * rows.size()))
            continue;
        pooled.values[slot] = double(pooled.categories.size());
        pooled.categories << (slot == 0 ? tr("(blank)") : column.categories()[slot - 1]);
    }
    return pooled;
}

} // namespace

ModelPtr fitWithCodedCategories(const Rows& train, Seed seed, const std::stop_token& stop, const FitFunction& fit)
{
    Coding coding;
    std::vector<int> many;
    for (int feature = 0; feature < train.featureCount(); ++feature)
        (hasManyCategories(train, feature) ? many : coding.kept).push_back(feature);
    if (many.empty())
        return fit(train);

    std::vector<ColumnPtr> columns = coding.keptOf(train.data());
    const TargetStatistics statistics(train, seed.named("categories"));
    for (const int feature : many) {
        throwIfStopped(stop);
        for (CategoryEffects& effects : statistics.of(feature)) {
            coding.added.push_back({.feature = feature, .name = effects.name, .values = std::move(effects.bySlot)});
            columns.push_back(coding.added.back().columnOf(std::move(effects.heldOut)));
        }
        LookUp pooled = commonCategories(train, feature);
        // A learner needs a feature, even if that is constant.
        if (pooled.categories.size() > 1 || (columns.empty() && feature == many.back())) {
            columns.push_back(pooled.columnOf(pooled.cellsOf(train.column(feature))));
            coding.added.push_back(std::move(pooled));
        }
    }
    const Dataset coded = train.data().withFeatures(std::move(columns));
    return std::make_shared<const CodedModel>(std::move(coding), fit(Rows(coded, train.indices())));
}

ModelPtr readCodedModel(ModelReader& in, const Dataset& data)
{
    Coding coding{.kept = in.integers(0, data.featureCount() - 1)};
    std::vector<ColumnPtr> columns = coding.keptOf(data);
    for (int left = in.count(); left > 0; --left) {
        coding.added.push_back(LookUp::read(in, data));
        columns.push_back(coding.added.back().columnOf({}));
    }
    ModelPtr model = in.model(data.withFeatures(std::move(columns)));
    return std::make_shared<const CodedModel>(std::move(coding), std::move(model));
}

int codedWidth(int categories, int classes)
{
    constexpr int UsualCommonCategories = 4;
    return categories <= MostPlainCategories ? categories : contrastCount(classes) + UsualCommonCategories;
}

} // namespace cawpe
