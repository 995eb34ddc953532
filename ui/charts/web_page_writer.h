#pragma once

#include "core/charts/web_page.h"
#include "ui/charts/report_writer.h"

namespace cawpe {

inline constexpr qsizetype MostWebPageBytes = 5'000'000;

/// One HTML file that asks nothing of the network. To stay under `mostBytes`, sliders lose every second stop as often
/// as needed. Throws InputError if that is not enough.
QByteArray webPageHtml(
    const WebPage& page, const DrawingProgress& progress = [](double) {}, qsizetype mostBytes = MostWebPageBytes);

} // namespace cawpe
