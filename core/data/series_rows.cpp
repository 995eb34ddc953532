#include "core/data/series_rows.h"

#include "core/data/conversion.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

/// Drops the missing cells at the end and bridges the others. Returns the number bridged.
int closeGaps(std::vector<double>& series)
{
    while (!series.empty() && std::isnan(series.back()))
        series.pop_back();
    int bridged = 0;
    int known = -1;
    for (int time = 0; time < std::ssize(series); ++time) {
        if (std::isnan(series[time]))
            continue;
        for (int gap = known + 1; gap < time; ++gap, ++bridged)
            series[gap] =
                known < 0 ? series[time] : std::lerp(series[known], series[time], double(gap - known) / (time - known));
        known = time;
    }
    return bridged;
}

double stretchedValue(const std::vector<double>& series, int time, int length)
{
    if (series.empty())
        return 0;
    const double position = double(time) * double(series.size() - 1) / std::max(1, length - 1);
    const auto before = std::size_t(position);
    return std::lerp(series[before], series[std::min(before + 1, series.size() - 1)], position - double(before));
}

} // namespace

bool hasShortSeries(const std::vector<ColumnPtr>& timePoints, int channels)
{
    return !timePoints.empty() && missingCount(*timePoints[timePoints.size() / channels - 1]) > 0;
}

std::vector<ColumnPtr> completeSeries(const std::vector<ColumnPtr>& timePoints, int channels, const QStringList& names,
                                      std::vector<Notice>& notices)
{
    const int given = int(timePoints.size()) / channels;
    const int length = int(names.size()) / channels;
    if (given == length &&
        std::ranges::all_of(timePoints, [](const ColumnPtr& column) { return missingCount(*column) == 0; }))
        return timePoints;

    const int rows = timePoints.front()->size();
    std::vector<std::vector<double>> values(names.size(), std::vector<double>(rows));
    qint64 bridged = 0;
    int stretched = 0;
    for (int row = 0; row < rows; ++row) {
        for (int channel = 0; channel < channels; ++channel) {
            std::vector<double> series(given);
            for (int time = 0; time < given; ++time)
                series[time] = (*timePoints[channel * given + time])[row];
            bridged += closeGaps(series);
            stretched += channel == 0 && std::ssize(series) != length;
            for (int time = 0; time < length; ++time)
                values[channel * length + time][row] = stretchedValue(series, time, length);
        }
    }
    if (stretched > 0)
        notices.push_back(
            {Notice::Level::Warning, fill(tr("The series have unequal lengths: %1 stretched to %2 points."),
                                          counted(stretched, tr("%1 was"), tr("%1 were")), length)});
    if (bridged > 0)
        notices.push_back(
            {Notice::Level::Warning, fill(tr("The series have gaps: %1 filled in from the neighbouring points."),
                                          counted(bridged, tr("%1 value was"), tr("%1 values were")))});
    std::vector<ColumnPtr> columns;
    for (int feature = 0; feature < names.size(); ++feature)
        columns.push_back(Column::numeric(names[feature], std::move(values[feature])));
    return columns;
}

} // namespace cawpe
