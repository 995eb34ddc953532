#pragma once

#include "core/studies/exhibits.h"

namespace cawpe {

/// Writes report.pdf, each chart under figures/ in `format` with its numbers as CSV, and each table under tables/.
void writeDossier(const Dossier& dossier, const QString& folder, const QString& format);

} // namespace cawpe
