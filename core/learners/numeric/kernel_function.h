#pragma once

#include "core/kernels/products.h"

#include <stop_token>

namespace cawpe {

class ModelReader;
class ModelWriter;

/// A measure of how alike two points are.
struct KernelFunction {
    /// Stored models hold these numbers, so a new kind goes last.
    enum class Kind {
        Quadratic, ///< (gamma x.y)^2
        Cubic,     ///< (gamma x.y)^3
        Gaussian,  ///< exp(-gamma |x - y|^2)
        Laplacian, ///< exp(-gamma sum |x - y|)
    };

    Kind kind;
    float gamma;

    /// Writes its value for each row of `a` and each column of `b`.
    void evaluate(kernels::Block a, kernels::Block b, kernels::Target values, const std::stop_token& stop) const;
    /// Its value for a point and itself.
    float ofItself(float squaredNorm) const;

    static KernelFunction read(ModelReader& in);
    void write(ModelWriter& out) const;
};

} // namespace cawpe
