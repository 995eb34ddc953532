#include "core/combiners/alpha.h"

#include "core/support/text.h"

#include <cmath>

namespace cawpe {
namespace {

constexpr double AlphaAtMiddle = 8;

} // namespace

double alphaToPosition(double alpha)
{
    return std::isinf(alpha) ? 1 : alpha / (alpha + AlphaAtMiddle);
}

double positionToAlpha(double position)
{
    if (position > 0.99)
        return InfiniteAlpha;
    const double alpha = AlphaAtMiddle * std::max(0.0, position) / (1 - position);
    return alpha < 10 ? std::round(alpha * 10) / 10 : std::round(alpha);
}

QString alphaText(double alpha)
{
    return std::isinf(alpha) ? QStringLiteral("∞") : roundedNumber(alpha);
}

} // namespace cawpe
