#pragma once

#include "core/study/exhibits.h"
#include "ui/charts/chart_export.h"

namespace cawpe {

struct FigureLook {
    QString format = "svg";
    ExportSettings settings;
    /// Otherwise each figure gets the height that suits it.
    bool keepsHeight = false;
};

/// Writes report.pdf, each chart under figures/ with its numbers as CSV, and each table under tables/.
/// `step` hears the share done, and may throw to stop.
void writeDossier(const Dossier& dossier, const QString& folder, const FigureLook& look,
                  const std::function<void(double)>& step);

} // namespace cawpe
