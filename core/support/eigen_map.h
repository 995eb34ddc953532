#pragma once

#include "core/support/matrix.h"

#include <Eigen/Core>

namespace cawpe {

using EigenMatrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

inline Eigen::Map<EigenMatrix> eigen(Matrix& matrix)
{
    return {matrix.data(), matrix.rows(), matrix.cols()};
}

inline Eigen::Map<const EigenMatrix> eigen(MatrixView matrix)
{
    return {matrix.data(), matrix.rows(), matrix.cols()};
}

} // namespace cawpe
