#pragma once

#include "core/data/prepare.h"

namespace cawpe {

/// "Text separated by semicolons, with a header and decimal commas".
QString layoutText(const FileLayout& layout);
/// "numeric", "date" or "categorical".
QString kindText(const Column& column);
QString roleText(Role role);
/// "4.3 to 7.9, mean 5.843", or "3 values: oak, pine and yew".
QString valuesText(const Column& column);
/// "150 rows, 4 features, 3 classes".
QString shapeText(const Prepared& prepared);
/// "Line 17", and which file it is in if there are two.
QString rowName(const Dataset& data, int row);

} // namespace cawpe
