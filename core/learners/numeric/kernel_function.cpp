#include "core/learners/numeric/kernel_function.h"

#include "core/kernels/exponentials.h"
#include "core/learners/numeric/algebra.h"
#include "core/learners/storage/model_reader.h"
#include "core/learners/storage/model_writer.h"

namespace cawpe {
namespace {

using Kind = KernelFunction::Kind;

bool isPolynomial(Kind kind)
{
    return kind == Kind::Quadratic || kind == Kind::Cubic;
}

float power(KernelFunction kernel, float product)
{
    constexpr float Limit = 1e9F; // Its cube, summed over many rows, is still finite.
    const float base = std::min(std::max(kernel.gamma * product, -Limit), Limit);
    return base * base * (kernel.kind == Kind::Cubic ? base : 1);
}

void evaluatePiece(KernelFunction kernel, Block a, Block b, Target values)
{
    if (isPolynomial(kernel.kind))
        kernels::multiply(a, b, values);
    else if (kernel.kind == Kind::Gaussian)
        kernels::squaredDistances(a, b, values);
    else
        kernels::absoluteDistances(a, b, values);
    for (int r = 0; r < a.rows; ++r) {
        float* row = values.at(r, 0).data;
        if (isPolynomial(kernel.kind))
            std::transform(row, row + b.cols, row, [kernel](float product) { return power(kernel, product); });
        else
            kernels::exponentiate(row, b.cols, -kernel.gamma);
    }
}

} // namespace

void KernelFunction::evaluate(Block a, Block b, Target values, const std::stop_token& stop) const
{
    inRuns(a.rows, 128, stop, [&](int row, int rows) {
        inRuns(b.cols, itemsBetweenStops((rows + 16.0) * (a.cols + 30), 48), stop, [&](int col, int cols) {
            evaluatePiece(*this, a.someRows(row, rows), b.someCols(col, cols), values.at(row, col));
        });
    });
}

KernelFunction KernelFunction::read(ModelReader& in)
{
    return {.kind = Kind(in.integer(0, int(Kind::Laplacian))), .gamma = in.single()};
}

void KernelFunction::write(ModelWriter& out) const
{
    out.integer(int(kind));
    out.real(gamma);
}

float KernelFunction::ofItself(float squaredNorm) const
{
    return isPolynomial(kind) ? power(*this, squaredNorm) : 1;
}

} // namespace cawpe
