#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <span>
#include <vector>

namespace cawpe {

/// Consecutive rows of a Matrix that someone else owns.
class MatrixView {
public:
    MatrixView() = default;
    MatrixView(const float* data, int rows, int cols) : m_data(data), m_rows(rows), m_cols(cols) {}

    int rows() const { return m_rows; }
    int cols() const { return m_cols; }
    const float* data() const { return m_data; }
    std::span<const float> row(int r) const { return {m_data + std::size_t(r) * m_cols, std::size_t(m_cols)}; }
    float operator()(int r, int c) const { return m_data[std::size_t(r) * m_cols + c]; }
    MatrixView slice(int first, int count) const { return {row(first).data(), count, m_cols}; }

private:
    const float* m_data = nullptr;
    int m_rows = 0;
    int m_cols = 0;
};

/// Row-major storage that keeps Eigen out of headers. Algebra maps it through eigen_map.h.
class Matrix {
public:
    Matrix() = default;
    Matrix(int rows, int cols, float value = 0) : m_values(std::size_t(rows) * cols, value), m_rows(rows), m_cols(cols)
    {
    }

    int rows() const { return m_rows; }
    int cols() const { return m_cols; }
    float* data() { return m_values.data(); }
    const float* data() const { return m_values.data(); }
    std::span<float> values() { return m_values; }
    std::span<const float> values() const { return m_values; }
    std::span<float> row(int r) { return {data() + std::size_t(r) * m_cols, std::size_t(m_cols)}; }
    std::span<const float> row(int r) const { return view().row(r); }
    float& operator()(int r, int c) { return m_values[std::size_t(r) * m_cols + c]; }
    float operator()(int r, int c) const { return m_values[std::size_t(r) * m_cols + c]; }
    MatrixView view() const { return {data(), m_rows, m_cols}; }
    operator MatrixView() const { return view(); }
    void setRows(int first, MatrixView source)
    {
        std::copy_n(source.data(), std::size_t(source.rows()) * m_cols, row(first).data());
    }
    bool operator==(const Matrix&) const = default;

private:
    std::vector<float> m_values;
    int m_rows = 0;
    int m_cols = 0;
};

/// Ties go to the first.
inline int argMax(std::span<const float> values)
{
    // Unlike std::max_element, this does not read the greatest again at each step.
    int best = 0;
    float greatest = values.empty() ? 0 : values.front();
    for (int i = 1; i < std::ssize(values); ++i) {
        best = values[i] > greatest ? i : best;
        greatest = std::max(greatest, values[i]);
    }
    return best;
}

/// Each row's most probable class.
std::vector<int> decisions(MatrixView probabilities);
/// Scales each row of non-negative scores to sum 1. A row of zeros becomes uniform.
void normaliseRows(Matrix& scores);
/// Turns each row of log-scores into probabilities. Minus infinity gives 0.
void softmaxRows(Matrix& scores);
Matrix pickRows(MatrixView source, std::span<const int> rows);
/// Row i of `source` replaces, or is added to, row rows[i] of `target`.
void setPickedRows(Matrix& target, std::span<const int> rows, MatrixView source);
void addToPickedRows(Matrix& target, std::span<const int> rows, MatrixView source);

/// 0, 1, ..., count - 1.
inline std::vector<int> indices(int count)
{
    std::vector<int> all(count);
    std::iota(all.begin(), all.end(), 0);
    return all;
}

/// The numbers below `count` that pass the test.
template <typename Test>
std::vector<int> indicesWhere(std::size_t count, Test test)
{
    std::vector<int> passed;
    for (int i = 0; i < int(count); ++i) {
        if (test(i))
            passed.push_back(i);
    }
    return passed;
}

/// The items at the given places. With no items there are none.
template <typename T>
std::vector<T> picked(const std::vector<T>& items, std::span<const int> places)
{
    std::vector<T> chosen(items.empty() ? 0 : places.size());
    for (std::size_t i = 0; i < chosen.size(); ++i)
        chosen[i] = items[places[i]];
    return chosen;
}

} // namespace cawpe
