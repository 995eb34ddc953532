#pragma once

#include "core/charts/web_page.h"
#include "core/support/progress.h"

class QWidget;

namespace cawpe {

class JobPool;

/// Asks where to save NAME.html, and writes it as runExport() does. `build` runs on a worker, so it captures by value.
void exportWebPage(const QString& name, const std::function<WebPage(const Progress&)>& build,
                   const std::function<void(const QString&)>& onFailure, JobPool& pool, QWidget* parent);

} // namespace cawpe
