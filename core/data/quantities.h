#pragma once

#include "core/data/column.h"

namespace cawpe {

/// Texts as numbers in one unit.
struct Quantities {
    /// Missing for a text that is no number, or is in another unit.
    std::vector<double> values;
    QString unit;
};

/// The unit is `preferredUnit` if any text has it, else the commonest. A bare number is taken to be in it, except that
/// 0.35 among percentages is 35.
Quantities quantitiesOf(const QStringList& texts, const QString& preferredUnit = {});

} // namespace cawpe
