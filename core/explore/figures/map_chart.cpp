#include "core/explore/figures/map_chart.h"

#include "core/explore/figures/feature_charts.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr int MostPointsInThumbnail = 400;
constexpr int MostPointsInThumbnails = 1600;
constexpr int MostThumbnailsWithWeights = 8;
/// More rings would hide the rows.
constexpr int MostRings = 200;
/// Categories make a coarse axis, so one must say twice as much as a number to be chosen.
constexpr double WorthOfCategories = 0.5;
constexpr double MostGridValues = 6e6;
constexpr int CoarsestGridSide = 8;
constexpr int FinestGridSide = 120;

std::shared_ptr<const MapPlane> planeOf(const View& view, int x, int y)
{
    const auto project = [](const Progress& progress, const DatasetPtr& data, int across, int up) {
        return across < 0 ? MapPlane::ofPrincipalComponents(*data, progress) : MapPlane::ofFeatures(*data, across, up);
    };
    return view.queries->get({4e-7 * view.data->rowCount() * view.data->featureCount(), x < 0 ? "components" : ""},
                             project, view.data, x, y);
}

std::pair<int, int> mostTellingAxes(const View& view)
{
    std::vector<double> shares = rankingOf(view)->shares;
    for (int feature = 0; feature < view.data->featureCount(); ++feature)
        shares[feature] *= view.data->features[feature]->isCategorical() ? WorthOfCategories : 1;
    const std::vector<int> order = strongestFirst(shares);
    const auto rankComponents = [](const Progress& progress, const DatasetPtr& data, const auto& plane) {
        const auto column = [](const std::vector<float>& values) {
            return Column::numeric({}, {values.begin(), values.end()});
        };
        const FeatureRanking ranking =
            FeatureRanking::of(data->withFeatures({column(plane->rowX), column(plane->rowY)}), progress);
        return ranking.shares[0] + ranking.shares[1];
    };
    const double ofComponents = *view.queries->get({1e-6 * view.data->rowCount()}, rankComponents, view.data,
                                                   planeOf(view, PrincipalComponent, PrincipalComponent));
    return shares[order[0]] + shares[order[1]] > ofComponents ? std::pair(order[0], order[1])
                                                              : std::pair(PrincipalComponent, PrincipalComponent);
}

bool ringsMistakes(const Outcome& outcome)
{
    const Plan& plan = outcome.plan();
    return (1 - accuracy(plan.caseLabels(), outcome.decided)) * plan.casesInRound() <= MostRings;
}

/// As fine as memory allows: a grid holds a value for each feature, and each member's a probability for each class.
int gridSide(const Dataset& data)
{
    return std::clamp(int(std::sqrt(MostGridValues / std::max(data.featureCount(), 12 * data.classCount()))),
                      CoarsestGridSide, FinestGridSide);
}

/// Each member's probabilities over the grid, or null while they are worked out.
std::vector<std::shared_ptr<const Matrix>> memberGrids(const View& view, const DatasetPtr& grid)
{
    const std::vector<ModelPtr> models = view.findModels();
    std::vector<std::shared_ptr<const Matrix>> grids(models.size());
    for (int j = 0; j < view.set.memberCount(); ++j) {
        const Member& member = view.set.members[j];
        const auto predict = [](const Progress& progress, const ModelPtr& model, const DatasetPtr& rows) {
            return model->predict(Rows(*rows), progress.stopToken());
        };
        if (models[j])
            grids[j] =
                view.queries->find({0.1 + member.predictions->seconds / 10, member.id}, predict, models[j], grid);
    }
    return grids;
}

/// How firmly the ensemble prefers each class over the grid. None until every member's part is there.
std::optional<Matrix> ensembleGrid(const View& view, const DatasetPtr& grid,
                                   const std::vector<std::shared_ptr<const Matrix>>& grids)
{
    const auto combiner = view.findFinalCombiner();
    if (!combiner || std::ranges::count(grids, nullptr) > 0)
        return {};
    const auto combine = [](const Progress&, const auto& fitted, const DatasetPtr& rows, const auto& members) {
        MemberProbabilities predicted{Rows(*rows)};
        for (const auto& probabilities : members)
            predicted.members.push_back(*probabilities);
        return fitted->rule.preferences(fitted->combine(predicted));
    };
    const auto found = view.queries->find({view.combinerChoice.weighting() ? 0 : 1.0}, combine, combiner, grid, grids);
    return found ? std::optional(*found) : std::nullopt;
}

/// One point for each row, at its first held-out prediction. Those that stand out come last, on top.
Points rowPoints(const View& view, const OutcomePtr& outcome, const MapPlane& plane, bool thumbnail)
{
    const Plan& plan = outcome->plan();
    const int rows = plan.data().rowCount();
    const int stride =
        thumbnail ? 1 + rows / std::min(MostPointsInThumbnail, 1 + MostPointsInThumbnails / view.set.memberCount()) : 1;
    const float size = (thumbnail ? 0.55F : 1) * (rows > 2000 && !thumbnail ? 1.9F : 3.4F);
    const bool dims = !view.selection->isEmpty();
    const bool hasRings = !thumbnail && ringsMistakes(*outcome);
    std::vector<bool> seen(rows);
    std::vector<Point> ordinary;
    std::vector<Point> onTop;
    for (int index = 0; index < plan.caseCount(); ++index) {
        const int row = plan.caseRows()[index];
        const bool selected = view.selection->has(row);
        if (seen[row] || (row % stride != 0 && !selected))
            continue;
        seen[row] = true;
        const int label = plan.caseLabels()[index];
        const bool ringed = dims ? selected : outcome->decided[index] != label && hasRings;
        (ringed ? onTop : ordinary)
            .push_back({plane.rowX[row], plane.rowY[row], Ink::ofClass(label).faded(dims && !selected ? 0.4F : 1),
                        selected ? 1.25F * size : size, index, ringed});
    }
    const std::vector<int> counts = Rows(plan.data()).classCounts();
    std::ranges::stable_sort(ordinary, std::greater(), [&](const Point& point) {
        return counts[point.ink.index] * counts.size() * 2 > std::size_t(rows);
    }); // Rare classes lie over common ones.
    ordinary.insert(ordinary.end(), onTop.begin(), onTop.end());
    std::vector<int> cases(ordinary.size());
    std::ranges::transform(ordinary, cases.begin(), &Point::key);
    const auto tip = [outcome, cases = std::move(cases)](int i) {
        const int index = cases[i];
        const Dataset& data = outcome->data();
        const int answer = outcome->decided[index];
        return fill(tr("Line %1, truly %2\nHeld out, the ensemble says %3 (%4)"),
                    data.line(outcome->plan().caseRows()[index]), data.classes[outcome->plan().caseLabels()[index]],
                    data.classes[answer], percent(outcome->cases(index, answer), 0));
    };
    return {{}, std::move(ordinary), tip};
}

Chart mapChart(const View& view)
{
    const OutcomePtr outcome = view.outcome();
    view.requireModels();
    const auto plane = mapPlane(view);
    const Extent window = view.options.mapZoom.value_or(plane->extent);
    const int side = gridSide(*view.data);
    const DatasetPtr grid = view.queries->get(
        {3e-8 * side * side * view.data->featureCount()},
        [](const Progress&, const auto& on, const DatasetPtr& data, Extent part, int cells) {
            return on->grid(*data, part, cells, cells);
        },
        plane, view.data, window, side);
    const auto grids = memberGrids(view, grid);

    Axis across = plane->x;
    Axis up = plane->y;
    if (const auto [x, y] = mapFeatures(view); x >= 0) {
        across.ticks = timeTicks(*view.data->features[x], window.left, window.right);
        up.ticks = timeTicks(*view.data->features[y], window.bottom, window.top);
    }
    // The rows show at once, and the regions as they arrive.
    const auto panelOf = [&](const QString& title, const Raster* regions, bool thumbnail) {
        Panel panel{title, across, up};
        std::tie(panel.x.min, panel.x.max, panel.y.min, panel.y.max) =
            std::tie(window.left, window.right, window.bottom, window.top);
        panel.x.hidden = panel.y.hidden = thumbnail;
        if (regions)
            panel.marks.emplace_back(*regions);
        panel.marks.emplace_back(rowPoints(view, outcome, *plane, thumbnail));
        return panel;
    };
    const QString rings = !view.selection->isEmpty() ? tr("Rings mark the selection.")
                          : ringsMistakes(*outcome)  ? tr("Rings mark held-out mistakes.")
                                                     : QString();
    const std::optional<Matrix> preferred = ensembleGrid(view, grid, grids);
    const Raster regions = preferred ? regionRaster(*preferred, side, window, view.data->classes) : Raster();
    Chart chart{.subtitle = QStringList{plane->explanation, rings}.join(' ').trimmed(),
                .panels = {panelOf(view.combinerChoice.name(), preferred ? &regions : nullptr, false)},
                .legend = classLegend(view.data->classes)};
    const std::vector<double> weights = view.outcome()->meanWeights();
    const auto combiner = view.findFinalCombiner();
    for (int j = 0; j < view.set.memberCount() && view.options.mapShowsMembers; ++j) {
        const Member& member = view.set.members[j];
        const bool showsWeight = !weights.empty() && view.set.memberCount() <= MostThumbnailsWithWeights;
        const QString title = showsWeight ? fill("%1 × %2", member.name, fixedNumber(weights[j], 2)) : member.name;
        const auto shade = [](const Progress&, const DecisionRule& rule, const auto& probabilities, int cells,
                              Extent part, const QStringList& classes) {
            return regionRaster(rule.preferences(*probabilities), cells, part, classes);
        };
        const auto own = grids[j] && combiner ? view.queries->find({0, member.id}, shade, combiner->memberRules[j],
                                                                   grids[j], side, window, view.data->classes)
                                              : nullptr;
        chart.panels.push_back(panelOf(title, own.get(), true));
    }
    return chart;
}

} // namespace

std::pair<int, int> mapFeatures(const View& view)
{
    const int last = view.data->featureCount() - 1;
    const int x = std::min(view.options.mapX, last);
    const int y = std::min(view.options.mapY, last);
    if (x < 0 && y < 0 && last < 2)
        return {0, last};
    if (x < 0 && y < 0)
        return x == PrincipalComponent || y == PrincipalComponent || view.data->isSeries
                   ? std::pair(PrincipalComponent, PrincipalComponent)
                   : mostTellingAxes(view);
    const auto other = [last](int feature) { return std::min(feature == 0 ? 1 : 0, last); };
    return {x < 0 ? other(y) : x, y < 0 ? other(x) : y};
}

std::shared_ptr<const MapPlane> mapPlane(const View& view)
{
    const auto [x, y] = mapFeatures(view);
    return planeOf(view, x, y);
}

std::optional<Extent> zoomedMap(const View& view, double x, double y, double factor)
{
    const auto plane = mapPlane(view);
    const Extent whole = plane->extent;
    const Extent now = view.options.mapZoom.value_or(whole);
    const auto zoomed = [factor](const Axis& axis, double low, double high, double about, double least, double most) {
        if (!axis.categories.isEmpty())
            return std::pair(least, most);
        const double span = std::clamp((high - low) * factor, (most - least) * 1e-4, most - least);
        const double start = std::max(least, std::min(about - (about - low) * span / (high - low), most - span));
        return span == most - least ? std::pair(least, most) : std::pair(start, start + span);
    };
    Extent next{};
    std::tie(next.left, next.right) = zoomed(plane->x, now.left, now.right, x, whole.left, whole.right);
    std::tie(next.bottom, next.top) = zoomed(plane->y, now.bottom, now.top, y, whole.bottom, whole.top);
    return next == whole ? std::nullopt : std::optional(next);
}

std::vector<ChartSpec> mapCharts()
{
    return {{"map", tr("Where does each classifier draw its lines?"),
             tr("Decision regions of the ensemble and its members"), mapChart}};
}

} // namespace cawpe
