#include "core/explore/figures/chart_list.h"

#include "core/explore/figures/combiner_charts.h"
#include "core/explore/figures/data_charts.h"
#include "core/explore/figures/decision_charts.h"
#include "core/explore/figures/diversity_charts.h"
#include "core/explore/figures/ensemble_charts.h"
#include "core/explore/figures/feature_charts.h"
#include "core/explore/figures/learning_chart.h"
#include "core/explore/figures/map_chart.h"
#include "core/explore/figures/member_charts.h"
#include "core/explore/figures/predict_charts.h"
#include "core/explore/figures/quality_charts.h"
#include "core/explore/figures/row_charts.h"
#include "core/explore/figures/series_charts.h"
#include "core/explore/figures/split_charts.h"
#include "core/support/text.h"

namespace cawpe {

const std::vector<ChartSpec>& chartSpecs()
{
    static const std::vector<ChartSpec> specs = [] {
        // One line for each family, in the order of the pages.
        const std::vector<std::vector<ChartSpec>> families{
            dataCharts(),    seriesCharts(),   ensembleCharts(), splitCharts(),     memberCharts(),
            featureCharts(), rowCharts(),      mapCharts(),      diversityCharts(), decisionCharts(),
            qualityCharts(), combinerCharts(), learningCharts(), predictCharts(),
        };
        std::vector<ChartSpec> all;
        for (const std::vector<ChartSpec>& family : families)
            all.insert(all.end(), family.begin(), family.end());
        return all;
    }();
    return specs;
}

const ChartSpec& chartSpec(const QString& id)
{
    const auto found = std::ranges::find(chartSpecs(), id, &ChartSpec::id);
    if (found == chartSpecs().end())
        throw InputError(fill(tr("There is no chart \"%1\". `cawpe list` names them all."), id));
    return *found;
}

Answer<Chart> askChart(const ChartSpec& spec, const View& view)
{
    return answerOf([&] {
        if (!view.data)
            throw NotApplicable(view.emptyMessage);
        Chart chart = spec.build(view);
        if (chart.title.isEmpty())
            chart.title = spec.title;
        if (chart.caption.isEmpty())
            chart.caption = spec.caption;
        chart.source = fill(tr("Data: %1, %2"), view.data->name, rowsText(view.data->rowCount()));
        if (view.set.plan)
            chart.source += fill(tr(", tested by %1"), view.set.plan->description());
        return chart;
    });
}

Chart buildChart(const ChartSpec& spec, const View& view)
{
    Answer<Chart> answer = askChart(spec, view);
    return std::move(answer.value).value_or(Chart{.title = spec.title, .message = answer.message});
}

} // namespace cawpe
