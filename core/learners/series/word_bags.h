#pragma once

#include "core/learners/series/leave_one_out.h"
#include "core/support/matrix.h"

#include <array>
#include <cstdint>
#include <stop_token>

namespace cawpe {

class ModelReader;
class ModelWriter;

/// Sixteen letters of two bits, the first in the highest bits, so that sorting brings equal prefixes together.
using Word = std::uint32_t;
inline constexpr int MostLetters = 16;

/// Spells each sliding window of a series by its lowest Fourier coefficients (Schäfer's SFA).
class Speller {
public:
    using Coefficients = std::array<float, MostLetters>;

    /// Learns equally filled bins from the windows of `train` that do not overlap. `centred` ignores a window's mean.
    Speller(MatrixView train, int window, bool centred, const std::stop_token& stop);
    /// Reads what write() wrote, for series of this length.
    Speller(ModelReader& in, int length);
    void write(ModelWriter& out) const;

    /// Of each window over its standard deviation: real and imaginary parts in turn.
    std::vector<Coefficients> coefficients(std::span<const float> series) const;
    std::vector<Word> words(std::span<const float> series) const;

private:
    void setAngles();

    int m_window;
    bool m_isCentred;
    std::array<double, MostLetters / 2> m_cosines;
    std::array<double, MostLetters / 2> m_sines;
    std::array<Coefficients, 3> m_bounds;
};

/// A word of a series that differs from the word before it.
struct Occurrence {
    Word word;
    int row;
    /// The bits in which it differs. Cut to fewer letters, it may be a mere repeat.
    Word change;
};

/// Ordered by word.
std::vector<Occurrence> sortedOccurrences(const Speller& speller, MatrixView series, const std::stop_token& stop);

/// How often each series uses each word, indexed by word. A run of one word counts once.
/// BOSS's distance from a query is the summed squared difference of counts over the query's own words.
class WordBags {
public:
    WordBags(std::span<const Occurrence> sorted, int rows, int letters);
    /// Reads what write() wrote, for so many series of this length.
    WordBags(ModelReader& in, int rows, int length);
    void write(ModelWriter& out) const;

    /// Ties go to the first row.
    int nearest(std::vector<Word> words) const;
    /// Among the rows that may help to predict each, or NoNeighbour.
    std::vector<int> nearestOthers(const RowFacts& facts, const std::stop_token& stop) const;

private:
    struct Count {
        int key;
        int count;
    };

    /// To each row, less a constant. `bag` is keyed by place in m_words.
    std::vector<int> distances(std::span<const Count> bag) const;

    Word m_mask;
    int m_rows;
    std::vector<Word> m_words;
    /// The users of m_words[i] are m_users[m_starts[i]] up to m_users[m_starts[i + 1]], keyed by row.
    std::vector<int> m_starts;
    std::vector<Count> m_users;
};

} // namespace cawpe
