#pragma once

#include <QString>

namespace cawpe {

/// The release, such as "0.2.0".
QString version();

} // namespace cawpe
