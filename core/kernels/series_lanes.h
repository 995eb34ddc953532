#pragma once

// The series kernels put one series in each lane of a vector, so that no loop needs a horizontal step or a ragged end.
// Only the library's own sources include this.

#include "core/kernels/simd.h"

#include <algorithm>
#include <memory>

namespace cawpe::kernels {

using LaneBuffer = std::unique_ptr<Floats[]>;

inline LaneBuffer laneBuffer(int count)
{
    return std::make_unique_for_overwrite<Floats[]>(count);
}

/// Lane i of points[t] becomes starts[i][t].
inline void loadSeries(const float* const* starts, int length, Floats* points)
{
    for (int t = 0; t < length; t += Lanes) {
        Floats square[Lanes];
        unrolled<Lanes>([&](int lane) { square[lane] = loadUpTo(starts[lane] + t, length - t); });
        transposeSquare(square);
        unrolled<Lanes>([&](int i) {
            if (t + i < length)
                points[t + i] = square[i];
        });
    }
}

} // namespace cawpe::kernels
