#pragma once

#include "core/support/matrix.h"
#include "core/support/random.h"

#include <array>
#include <stop_token>

namespace cawpe {

class ModelReader;
class ModelWriter;

/// The axes of one tree in a rotation forest (Rodríguez, Kuncheva and Alonso 2006). The inputs are dealt into groups
/// of three, and each group turns to the principal components of a random sample of some random classes.
class Rotation {
public:
    static constexpr int GroupSize = 3;

    /// `byClass` lists the rows of each class. None is empty.
    Rotation(MatrixView inputs, const std::vector<std::vector<int>>& byClass, Seed seed, const std::stop_token& stop);
    /// Reads what write() wrote.
    Rotation(ModelReader& in, int inputs);
    void write(ModelWriter& out) const;

    int axisCount() const { return int(m_axes.size()); }
    /// A row's coordinate on one axis.
    float along(int axis, std::span<const float> row) const
    {
        float sum = 0;
        for (const Term& term : m_axes[axis])
            sum += term.factor * (row[term.input] - term.centre);
        return sum;
    }

private:
    struct Term {
        int input;
        float centre;
        float factor;
    };

    void addGroup(MatrixView inputs, std::span<const int> group, std::span<const int> sample);

    std::vector<std::array<Term, GroupSize>> m_axes;
};

} // namespace cawpe
