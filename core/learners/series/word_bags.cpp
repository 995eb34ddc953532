#include "core/learners/series/word_bags.h"

#include "core/data/splitter.h"
#include "core/learners/series/series_set.h"
#include "core/learners/storage/model_reader.h"
#include "core/learners/storage/model_writer.h"
#include "core/support/radix_sort.h"

#include <numbers>

namespace cawpe {
namespace {

constexpr int Frequencies = MostLetters / 2;

Word readWord(ModelReader& in)
{
    return Word(in.integer(std::numeric_limits<int>::min(), std::numeric_limits<int>::max()));
}

constexpr int Unreachable = std::numeric_limits<int>::max();

int nearestOf(const std::vector<int>& distances)
{
    const int least = std::ranges::min(distances);
    return least == Unreachable ? NoNeighbour : int(std::ranges::find(distances, least) - distances.begin());
}

} // namespace

void Speller::setAngles()
{
    for (int k = 0; k < Frequencies; ++k) {
        const int frequency = m_isCentred ? k + 1 : k;
        const double angle = 2 * std::numbers::pi * frequency / m_window;
        // Frequencies past half the window would repeat lower ones, and are left at exactly 0.
        m_cosines[k] = 2 * frequency <= m_window ? std::cos(angle) : 0;
        m_sines[k] = 2 * frequency < m_window ? std::sin(angle) : 0;
    }
}

Speller::Speller(ModelReader& in, int length) : m_window(in.integer(1, length)), m_isCentred(in.flag())
{
    setAngles();
    for (Coefficients& bounds : m_bounds)
        std::ranges::copy(in.floats(MostLetters), bounds.begin());
}

void Speller::write(ModelWriter& out) const
{
    out.integer(m_window);
    out.flag(m_isCentred);
    for (const Coefficients& bounds : m_bounds)
        out.floats(bounds);
}

Speller::Speller(MatrixView train, int window, bool centred, const std::stop_token& stop)
    : m_window(window), m_isCentred(centred)
{
    setAngles();
    std::array<std::vector<float>, MostLetters> seen;
    for (int row = 0; row < train.rows(); ++row) {
        throwIfStopped(stop);
        for (int start = 0; start < train.cols(); start += window) {
            const auto piece = train.row(row).subspan(std::min(start, train.cols() - window), window);
            const Coefficients values = coefficients(piece).front();
            for (int letter = 0; letter < MostLetters; ++letter)
                seen[letter].push_back(values[letter]);
        }
    }
    for (int letter = 0; letter < MostLetters; ++letter) {
        throwIfStopped(stop);
        std::vector<float>& values = seen[letter];
        for (std::size_t bound = 0; bound < m_bounds.size(); ++bound) {
            const auto quartile = values.begin() + std::ptrdiff_t(((bound + 1) * values.size() - 1) / 4);
            std::ranges::nth_element(values, quartile);
            m_bounds[bound][letter] = *quartile;
        }
    }
}

std::vector<Speller::Coefficients> Speller::coefficients(std::span<const float> series) const
{
    // Sliding a window on by one point turns each coefficient through a fixed angle, which is cheaper than any FFT.
    std::vector<Coefficients> all(series.size() + 1 - m_window);
    std::array<double, Frequencies> real{};
    std::array<double, Frequencies> imaginary{};
    double sum = 0;
    double squares = 0;
    for (int t = 0; t < int(series.size()); ++t) {
        const double entering = series[t];
        const double leaving = t < m_window ? 0 : series[t - m_window];
        sum += entering - leaving;
        squares += entering * entering - leaving * leaving;
        for (int k = 0; k < Frequencies; ++k) {
            const double moved = real[k] + (entering - leaving);
            real[k] = moved * m_cosines[k] - imaginary[k] * m_sines[k];
            imaginary[k] = moved * m_sines[k] + imaginary[k] * m_cosines[k];
        }
        if (t + 1 < m_window)
            continue;
        const double variance = (squares - sum * sum / m_window) / m_window;
        const double scale = variance > kernels::FlatVariance ? 1 / std::sqrt(variance) : 0;
        Coefficients& values = all[t + 1 - m_window];
        for (int k = 0; k < Frequencies; ++k) {
            values[2 * k] = float(real[k] * scale);
            values[2 * k + 1] = float(imaginary[k] * scale);
        }
    }
    return all;
}

std::vector<Word> Speller::words(std::span<const float> series) const
{
    static constexpr auto Units = [] {
        std::array<Word, MostLetters> units{};
        for (int letter = 0; letter < MostLetters; ++letter)
            units[letter] = Word(1) << (30 - 2 * letter);
        return units;
    }();
    const std::vector<Coefficients> all = coefficients(series);
    std::vector<Word> words(all.size());
    std::ranges::transform(all, words.begin(), [this](const Coefficients& values) {
        Word word = 0;
        for (int i = 0; i < MostLetters; ++i) {
            const auto above = [&](int bound) { return -Word(values[i] > m_bounds[bound][i]) & Units[i]; };
            word += above(0) + above(1) + above(2);
        }
        return word;
    });
    return words;
}

std::vector<Occurrence> sortedOccurrences(const Speller& speller, MatrixView series, const std::stop_token& stop)
{
    std::vector<Occurrence> occurrences;
    for (int row = 0; row < series.rows(); ++row) {
        throwIfStopped(stop);
        const std::vector<Word> words = speller.words(series.row(row));
        Word before = ~words.front();
        for (const Word word : words) {
            if (word != before)
                occurrences.push_back({word, row, word ^ before});
            before = word;
        }
    }
    std::vector<Occurrence> spare;
    radixSort(occurrences, &Occurrence::word, spare, stop);
    return occurrences;
}

WordBags::WordBags(std::span<const Occurrence> sorted, int rows, int letters)
    : m_mask(~Word(0) << (32 - 2 * letters)), m_rows(rows)
{
    std::vector<int> latestUse(rows, -1);
    for (const auto& [word, row, change] : sorted) {
        if ((change & m_mask) == 0)
            continue;
        if (m_words.empty() || m_words.back() != (word & m_mask)) {
            m_words.push_back(word & m_mask);
            m_starts.push_back(int(m_users.size()));
        }
        if (latestUse[row] < m_starts.back()) {
            latestUse[row] = int(m_users.size());
            m_users.push_back({row, 0});
        }
        ++m_users[latestUse[row]].count;
    }
    m_starts.push_back(int(m_users.size()));
}

WordBags::WordBags(ModelReader& in, int rows, int length) : m_mask(readWord(in)), m_rows(rows), m_starts{0}
{
    // No series has more words than points, which keeps the distances from overflowing.
    std::vector<int> room(rows, length);
    for (int words = in.count(); words > 0; --words) {
        m_words.push_back(readWord(in));
        for (int users = in.count(); users > 0; --users) {
            const int row = in.index(rows);
            m_users.push_back({.key = row, .count = in.integer(1, room[row])});
            room[row] -= m_users.back().count;
        }
        m_starts.push_back(int(m_users.size()));
    }
    ModelReader::require(std::ranges::is_sorted(m_words));
}

void WordBags::write(ModelWriter& out) const
{
    out.integer(int(m_mask));
    out.count(m_words.size());
    for (std::size_t word = 0; word < m_words.size(); ++word) {
        out.integer(int(m_words[word]));
        out.count(m_starts[word + 1] - m_starts[word]);
        for (int use = m_starts[word]; use < m_starts[word + 1]; ++use) {
            out.integer(m_users[use].key);
            out.integer(m_users[use].count);
        }
    }
}

std::vector<int> WordBags::distances(std::span<const Count> bag) const
{
    // Each distance less the query's own squared counts, which leaves only the words that both use.
    std::vector<int> distances(m_rows);
    for (const auto& [word, count] : bag) {
        for (const Count& user : std::span(m_users).subspan(m_starts[word], m_starts[word + 1] - m_starts[word]))
            distances[user.key] += user.count * (user.count - 2 * count);
    }
    return distances;
}

int WordBags::nearest(std::vector<Word> words) const
{
    for (Word& word : words)
        word &= m_mask;
    words.erase(std::unique(words.begin(), words.end()), words.end());
    std::ranges::sort(words);
    std::vector<Count> bag;
    auto place = m_words.begin();
    for (const Word word : words) {
        if (!bag.empty() && m_words[bag.back().key] == word) {
            ++bag.back().count;
            continue;
        }
        place = std::lower_bound(place, m_words.end(), word);
        if (place != m_words.end() && *place == word)
            bag.push_back({int(place - m_words.begin()), 1});
    }
    return nearestOf(distances(bag));
}

std::vector<int> WordBags::nearestOthers(const RowFacts& facts, const std::stop_token& stop) const
{
    std::vector<int> ends(m_rows);
    for (const Count& user : m_users)
        ++ends[user.key];
    std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), 0);
    const std::vector<int> starts = ends;
    std::vector<Count> bags(m_users.size());
    for (int word = 0; word < int(m_words.size()); ++word) {
        if (m_starts[word + 1] - m_starts[word] == 1)
            continue;
        for (int use = m_starts[word]; use < m_starts[word + 1]; ++use)
            bags[ends[m_users[use].key]++] = {word, m_users[use].count};
    }
    std::vector<int> found(m_rows);
    for (int row = 0; row < m_rows; ++row) {
        throwIfStopped(stop);
        std::vector<int> apart = distances(std::span(bags).subspan(starts[row], ends[row] - starts[row]));
        apart[row] = Unreachable;
        for (int other = 0; other < m_rows && !facts.isEmpty(); ++other)
            apart[other] = mayPredict(facts, other, row) ? apart[other] : Unreachable;
        found[row] = nearestOf(apart);
    }
    return found;
}

} // namespace cawpe
