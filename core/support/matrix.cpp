#include "core/support/matrix.h"

#include <cmath>
#include <functional>

namespace cawpe {

std::vector<int> decisions(MatrixView probabilities)
{
    std::vector<int> classes(probabilities.rows());
    for (int r = 0; r < probabilities.rows(); ++r)
        classes[r] = argMax(probabilities.row(r));
    return classes;
}

void normaliseRows(Matrix& scores)
{
    for (int r = 0; r < scores.rows(); ++r) {
        const std::span<float> row = scores.row(r);
        const double sum = std::accumulate(row.begin(), row.end(), 0.0);
        for (float& score : row)
            score = float(sum == 0 ? 1.0 / scores.cols() : score / sum);
    }
}

void softmaxRows(Matrix& scores)
{
    for (int r = 0; r < scores.rows(); ++r) {
        const std::span<float> row = scores.row(r);
        const float top = row[argMax(row)];
        for (float& score : row)
            score = score == top ? 1 : std::exp(score - top);
    }
    normaliseRows(scores);
}

Matrix pickRows(MatrixView source, std::span<const int> rows)
{
    Matrix picked(int(rows.size()), source.cols());
    for (int r = 0; r < picked.rows(); ++r)
        picked.setRows(r, source.slice(rows[r], 1));
    return picked;
}

void setPickedRows(Matrix& target, std::span<const int> rows, MatrixView source)
{
    for (int i = 0; i < source.rows(); ++i)
        target.setRows(rows[i], source.slice(i, 1));
}

void addToPickedRows(Matrix& target, std::span<const int> rows, MatrixView source)
{
    for (int i = 0; i < source.rows(); ++i)
        std::ranges::transform(target.row(rows[i]), source.row(i), target.row(rows[i]).begin(), std::plus());
}

} // namespace cawpe
