#include "core/support/version.h"

namespace cawpe {

QString version()
{
    return CAWPE_VERSION;
}

} // namespace cawpe
