#include "core/kernels/kernels.h"

#include "core/kernels/simd.h"

namespace cawpe::kernels {

const char* vectorPath()
{
    return Lanes == 16 ? "AVX-512" : Lanes == 8 ? "AVX2" : "plain";
}

} // namespace cawpe::kernels
