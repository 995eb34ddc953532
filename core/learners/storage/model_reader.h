#pragma once

#include "core/learners/learner.h"

#include <string_view>

namespace cawpe {

class PresentClasses;

/// Reads what ModelWriter wrote, from bytes that nobody vouches for. Every method throws InputError for a value out of
/// its bounds, and allocates no more than the bytes that remain.
///
/// A model's reader must check every index and size that predict() relies on, so that no file can make it read out of
/// bounds, loop for ever or allocate out of proportion. C++ does not order the arguments of a call, so read into
/// variables, braces or members.
class ModelReader {
public:
    /// In place of a size that is not known beforehand.
    static constexpr int AnySize = -1;

    /// The bytes must outlive this.
    explicit ModelReader(std::string_view bytes) : m_rest(bytes), m_size(bytes.size()) {}

    /// Refuses the file unless the condition holds.
    static void require(bool condition);

    /// A whole model, with its kind, that predicts the classes of `data` from its features. No cell is read.
    ModelPtr model(const Dataset& data);

    bool flag() { return integer(0, 1) == 1; }
    /// From `least` to `most`.
    int integer(int least, int most);
    /// From 0 to size - 1.
    int index(int size) { return integer(0, size - 1); }
    /// The length of a list whose items each take at least so many bytes.
    int count(int leastBytesEach = 4);
    /// Finite.
    double real();
    /// Finite as a float.
    float single();
    /// It may be infinite or NaN.
    double anyReal();
    /// Each from `least` to `most`.
    std::vector<int> integers(int least, int most, int size = AnySize);
    /// All finite, as are those of doubles() and matrix().
    std::vector<float> floats(int size = AnySize);
    std::vector<double> doubles(int size = AnySize);
    Matrix matrix(int rows, int cols);
    /// Part of the bytes that are being read.
    std::string_view bytes();
    /// At least one of so many classes.
    PresentClasses presentClasses(int classes);

    bool atEnd() const { return m_rest.empty(); }

private:
    std::string_view take(std::size_t size);
    int length(int expected);
    template <typename T>
    std::vector<T> values(std::size_t size);

    std::string_view m_rest;
    std::size_t m_size;
    int m_depth = 0;
};

} // namespace cawpe
