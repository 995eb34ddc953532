#include "core/learners/target_statistics.h"

#include "core/data/present_classes.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr int FoldCount = 5;
constexpr int MostContrasts = 10;
/// Bounds on the shrinkage, as so many rows of the overall share added to every category.
constexpr double LeastPriorRows = 1;
constexpr double MostPriorRows = 200;
/// In standard errors as if rows were independent. They come in pairs, so chance still passes one time in a hundred.
constexpr double LeastAgreement = 4.5;

/// Some rows of one category.
struct Tally {
    double rows = 0;
    double residuals = 0;
};

Rows distinct(const Rows& rows)
{
    std::vector<int> all = rows.indices();
    std::ranges::sort(all);
    all.erase(std::unique(all.begin(), all.end()), all.end());
    return {rows.data(), std::move(all)};
}

std::vector<Tally> tallied(std::span<const int> slotOfRow, std::span<const double> residuals, std::span<const int> rows,
                           std::size_t slotCount)
{
    std::vector<Tally> tallies(slotCount);
    for (const int row : rows) {
        ++tallies[slotOfRow[row]].rows;
        tallies[slotOfRow[row]].residuals += residuals[row];
    }
    return tallies;
}

/// True if the sum of some terms of mean 0 is too high for chance.
bool beatsChance(std::span<const double> terms)
{
    const double variance = std::inner_product(terms.begin(), terms.end(), terms.begin(), 0.0);
    return std::accumulate(terms.begin(), terms.end(), 0.0) > LeastAgreement * std::sqrt(variance);
}

/// The variance within categories over that between them, which is the covariance of two rows of one category.
double priorRows(std::span<const Tally> categories, double share, double rows)
{
    const double variance = share * (1 - share);
    double products = -variance * rows;
    double pairs = 0;
    for (const Tally& category : categories) {
        products += category.residuals * category.residuals;
        pairs += category.rows * (category.rows - 1);
    }
    if (products <= 0 || pairs == 0)
        return MostPriorRows;
    return std::clamp(variance * pairs / products - 1, LeastPriorRows, MostPriorRows);
}

double effectOf(Tally tally, double share, double prior)
{
    const double shift = tally.residuals / (tally.rows + prior);
    return std::log((1 + shift / share) / (1 - shift / (1 - share)));
}

} // namespace

int contrastCount(int classes)
{
    return classes <= 2 ? classes - 1 : std::min(classes, MostContrasts);
}

TargetStatistics::TargetStatistics(const Rows& train, Seed seed) : m_rows(distinct(train))
{
    const Folds folds(m_rows, FoldCount, seed.named("folds"));
    for (int fold = 0; fold < folds.count(); ++fold)
        m_folds.push_back({.train = folds.train(fold), .test = folds.test(fold)});
    const PresentClasses present(m_rows);
    const bool isHalved = present.count() > MostContrasts;
    Rng rng(seed.named("halves"));
    std::vector<int> places = indices(present.count());
    for (int contrast = 0; contrast < contrastCount(present.count()); ++contrast) {
        std::vector<bool> holdsClass(train.classCount());
        const int label = present.label(present.count() == 2 ? 1 : contrast);
        if (isHalved) {
            rng.shuffle(places);
            for (const int place : std::span(places).first(places.size() / 2))
                holdsClass[present.label(place)] = true;
        } else {
            holdsClass[label] = true;
        }
        addContrast(isHalved ? fill(tr("class set %1"), contrast + 1) : train.data().classes[label], holdsClass);
    }
}

void TargetStatistics::addContrast(const QString& name, const std::vector<bool>& holdsClass)
{
    std::vector<double> residuals(m_rows.size());
    for (int i = 0; i < m_rows.size(); ++i)
        residuals[i] = holdsClass[m_rows.label(i)];
    const double share = std::accumulate(residuals.begin(), residuals.end(), 0.0) / m_rows.size();
    for (double& residual : residuals)
        residual -= share;
    m_contrasts.push_back({.name = name, .share = share, .residuals = std::move(residuals)});
}

std::vector<CategoryEffects> TargetStatistics::of(int feature) const
{
    const Column& column = m_rows.column(feature);
    const std::size_t slotCount = column.categories().size() + 1;
    std::vector<int> slotOfRow(m_rows.size());
    for (int i = 0; i < m_rows.size(); ++i)
        slotOfRow[i] = slotOf(m_rows.value(i, feature));
    std::vector<CategoryEffects> all;
    std::vector<double> agreements(m_rows.size());
    for (const Contrast& contrast : m_contrasts) {
        const std::vector<Tally> totals = tallied(slotOfRow, contrast.residuals, indices(m_rows.size()), slotCount);
        const double prior = priorRows(totals, contrast.share, m_rows.size());
        CategoryEffects effects{.name = fill(tr("%1 (log-odds of %2)"), column.name(), contrast.name),
                                .heldOut = std::vector<double>(column.size())};
        for (const Tally& total : totals)
            effects.bySlot.push_back(effectOf(total, contrast.share, prior));
        for (const Partition& fold : m_folds) {
            const std::vector<Tally> tallies = tallied(slotOfRow, contrast.residuals, fold.train, slotCount);
            for (const int i : fold.test) {
                const Tally others = tallies[slotOfRow[i]];
                effects.heldOut[m_rows.indices()[i]] = effectOf(others, contrast.share, prior);
                agreements[i] += contrast.residuals[i] * others.residuals / (others.rows + prior);
            }
        }
        all.push_back(std::move(effects));
    }
    if (!beatsChance(agreements))
        all.clear();
    return all;
}

} // namespace cawpe
