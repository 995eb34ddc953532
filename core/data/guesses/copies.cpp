#include "core/data/guesses/copies.h"

#include "core/data/rows.h"
#include "core/support/matrix.h"
#include "core/support/random.h"

#include <bit>
#include <span>
#include <unordered_map>

namespace cawpe {
namespace {

/// Fewer copies than these cannot move a score.
constexpr int FewestCopies = 3;
constexpr double LeastShareOfCopies = 0.01;
/// Equal rows are copies if this share of their sets have no near twin, and they agree this often on the class.
constexpr double LeastIsolated = 0.5;
constexpr double LeastAgreement = 0.85;
/// They are also copies if they agree more than near twins do, by this share of what lies above chance.
constexpr double LeastLeadOverNearTwins = 0.4;
/// Near twins that agree this often show a rule that ignores an attribute. Equal rows then agree by that rule too.
constexpr double LeastAgreementByRule = 0.99;
constexpr int FewestSetsForLead = 20;
constexpr std::size_t MostSetsExamined = 1000;
/// A larger set whose classes disagree is one common answer, such as all blanks, and no copies.
constexpr std::size_t LargestMixedSet = 10;
/// Repeats are beyond chance from this many standard deviations on.
constexpr double LeastDeviations = 3;

using Hashes = std::vector<std::uint64_t>;

/// Of all pairs among two or more rows, the share that have one label.
double shareOfAgreeingPairs(const std::vector<int>& labels, std::span<const int> rows)
{
    std::vector<int> sorted(rows.size());
    std::ranges::transform(rows, sorted.begin(), [&](int row) { return labels[row]; });
    std::ranges::sort(sorted);
    double pairs = 0;
    int earlier = 0;
    for (std::size_t i = 1; i < sorted.size(); ++i) {
        earlier = sorted[i] == sorted[i - 1] ? earlier + 1 : 0;
        pairs += earlier;
    }
    return 2 * pairs / (double(rows.size()) * double(rows.size() - 1));
}

/// Adds the hash of each row's cell, or with a factor of -1 takes it out again.
void addCellHashes(const Dataset& data, int feature, int factor, Hashes& hashes)
{
    const CellStore& cells = data.features[feature]->cells();
    const auto hashOf = [factor, salt = scramble(feature + 1)](double cell) {
        const std::uint64_t bits = std::isnan(cell) ? 1 : std::bit_cast<std::uint64_t>(cell + 0.0); // -0 becomes 0
        return factor * scramble(bits ^ salt);
    };
    if (cells.codes.empty()) {
        std::ranges::transform(hashes, cells.values, hashes.begin(), std::plus(), {}, hashOf);
        return;
    }
    Hashes ofCode(cells.values.size());
    std::ranges::transform(cells.values, ofCode.begin(), hashOf);
    std::ranges::transform(hashes, cells.codes, hashes.begin(), std::plus(), {},
                           [&](std::uint16_t code) { return ofCode[code]; });
}

/// Different rows share a hash too rarely to matter.
Hashes featureHashes(const Dataset& data)
{
    Hashes hashes(data.rowCount());
    for (int feature = 0; feature < data.featureCount(); ++feature)
        addCellHashes(data, feature, 1, hashes);
    return hashes;
}

/// A set of hashes that may claim a few others too. It is far quicker to ask than an exact one.
class HashFilter {
public:
    explicit HashFilter(std::size_t count) : m_bits(std::bit_ceil(BitsForEach * count)), m_mask(m_bits.size() - 1) {}

    void add(std::uint64_t hash) { m_bits[hash & m_mask] = true; }
    bool mayHave(std::uint64_t hash) const { return m_bits[hash & m_mask]; }

private:
    static constexpr std::size_t BitsForEach = 32;

    std::vector<bool> m_bits;
    std::size_t m_mask;
};

Hashes rowHashes(const Dataset& data)
{
    Hashes hashes = featureHashes(data);
    std::ranges::transform(hashes, data.labels, hashes.begin(), std::plus());
    return hashes;
}

/// The ascending rows of each hash that occurs more than once.
std::vector<std::vector<int>> equalSets(const Hashes& hashes)
{
    HashFilter seen(hashes.size());
    HashFilter repeated(hashes.size());
    for (const std::uint64_t hash : hashes)
        (seen.mayHave(hash) ? repeated : seen).add(hash);
    std::vector<std::pair<std::uint64_t, int>> sorted;
    for (int row = 0; row < std::ssize(hashes); ++row) {
        if (repeated.mayHave(hashes[row]))
            sorted.emplace_back(hashes[row], row);
    }
    std::ranges::sort(sorted);
    std::vector<std::vector<int>> sets;
    for (std::size_t i = 1; i < sorted.size(); ++i) {
        if (sorted[i].first != sorted[i - 1].first)
            continue;
        if (sets.empty() || sets.back().back() != sorted[i - 1].second)
            sets.push_back({sorted[i - 1].second});
        sets.back().push_back(sorted[i].second);
    }
    return sets;
}

/// Where each attribute's features end. Neighbouring columns of 0 and 1 that are never both 1 code one attribute.
std::vector<int> attributeEnds(const Dataset& data)
{
    std::vector<int> ends;
    // The rows that have a 1 in the latest attribute. Empty unless that is made of 0 and 1.
    std::vector<bool> isTaken;
    for (int feature = 0; feature < data.featureCount(); ++feature) {
        const Column& column = *data.features[feature];
        const bool isFlag =
            std::ranges::all_of(column.cells().values, [](double value) { return value == 0 || value == 1; });
        bool joins = isFlag && !isTaken.empty();
        for (int row = 0; row < data.rowCount() && joins; ++row)
            joins = column[row] == 0 || !isTaken[row];
        if (!joins) {
            ends.emplace_back();
            isTaken.assign(isFlag ? data.rowCount() : 0, false);
        }
        for (int row = 0; row < std::ssize(isTaken); ++row)
            isTaken[row] = isTaken[row] || column[row] == 1;
        ends.back() = feature + 1;
    }
    return ends;
}

/// The rows that differ from a set of equal rows in exactly one attribute.
struct NearTwins {
    double count = 0;
    /// Those with the class of the set's first row.
    double agreeing = 0;
};

struct NearTwinCounts {
    std::vector<NearTwins> bySet;
    std::vector<NearTwins> byAttribute;
};

NearTwinCounts nearTwinsOf(std::span<const std::vector<int>> sets, const Dataset& data, const Hashes& hashes)
{
    NearTwinCounts twins{.bySet = std::vector<NearTwins>(sets.size())};
    for (int start = 0; const int end : attributeEnds(data)) {
        NearTwins& ofAttribute = twins.byAttribute.emplace_back();
        Hashes without = hashes;
        for (; start < end; ++start)
            addCellHashes(data, start, -1, without);
        std::unordered_multimap<std::uint64_t, int> setsOfHash(sets.size());
        HashFilter filter(sets.size());
        for (int set = 0; set < std::ssize(sets); ++set) {
            setsOfHash.emplace(without[sets[set].front()], set);
            filter.add(without[sets[set].front()]);
        }
        for (int row = 0; row < data.rowCount(); ++row) {
            if (!filter.mayHave(without[row]))
                continue;
            for (auto [found, last] = setsOfHash.equal_range(without[row]); found != last; ++found) {
                const int set = found->second;
                const int first = sets[set].front();
                for (NearTwins* tally : {&twins.bySet[set], &ofAttribute}) {
                    tally->count += hashes[row] != hashes[first];
                    tally->agreeing += hashes[row] != hashes[first] && data.labels[row] == data.labels[first];
                }
            }
        }
    }
    return twins;
}

bool isBeyondChance(std::span<const std::vector<int>> sets, const Dataset& data, const Hashes& hashes)
{
    const auto [twins, byAttribute] = nearTwinsOf(sets, data, hashes);
    const bool followsRule = std::ranges::any_of(byAttribute, [](const NearTwins& found) {
        return found.count >= 2 * FewestSetsForLead && found.agreeing >= LeastAgreementByRule * found.count;
    });
    const std::vector<int> classCounts = Rows(data).classCounts();
    const auto count = double(sets.size());
    double isolated = 0;
    double agreement = 0;
    double nearAgreement = 0;
    double chance = 0;
    for (std::size_t set = 0; set < sets.size(); ++set) {
        const double classShare = double(classCounts[data.labels[sets[set].front()]]) / data.rowCount();
        isolated += twins[set].count == 0;
        agreement += shareOfAgreeingPairs(data.labels, sets[set]);
        nearAgreement += twins[set].count > 0 ? twins[set].agreeing / twins[set].count : classShare;
        chance += classShare;
    }
    // With one feature, equal rows are that feature's own doing.
    return data.featureCount() > 1 && ((isolated >= LeastIsolated * count && agreement >= LeastAgreement * count) ||
                                       (!followsRule && count >= FewestSetsForLead &&
                                        agreement - nearAgreement >= LeastLeadOverNearTwins * (count - chance)));
}

} // namespace

std::vector<int> duplicateRows(const Dataset& data)
{
    std::vector<int> repeats;
    for (const std::vector<int>& set : equalSets(rowHashes(data)))
        repeats.insert(repeats.end(), set.begin() + 1, set.end());
    std::ranges::sort(repeats);
    return repeats;
}

std::vector<std::vector<int>> findCopies(const Dataset& data)
{
    const Hashes hashes = featureHashes(data);
    std::vector<std::vector<int>> sets = equalSets(hashes);
    const auto isCommonAnswer = [&](const std::vector<int>& set) {
        return set.size() > LargestMixedSet && shareOfAgreeingPairs(data.labels, set) < LeastAgreement;
    };
    const auto areEnough = [&] {
        double copies = 0;
        for (const std::vector<int>& set : sets)
            copies += isCommonAnswer(set) ? 0 : double(set.size() - 1);
        return copies >= std::max<double>(FewestCopies, LeastShareOfCopies * data.rowCount());
    };
    // The sets are in the order of their hashes, so the first are a fair sample.
    if (!areEnough() || !isBeyondChance(std::span(sets).first(std::min(sets.size(), MostSetsExamined)), data, hashes))
        return {};
    std::erase_if(sets, isCommonAnswer);
    return sets;
}

std::vector<int> repeatedRows(const Dataset& known, const Dataset& fresh)
{
    Hashes seen = rowHashes(known);
    std::ranges::sort(seen);
    const Hashes hashes = rowHashes(fresh);
    std::vector<int> repeats = indices(fresh.rowCount());
    std::erase_if(repeats, [&](int row) { return !std::ranges::binary_search(seen, hashes[row]); });
    if (repeats.empty() || !findCopies(known).empty())
        return repeats;
    // A new row equals a known one by chance as often as a known row equals another (Good and Turing).
    double twinned = 0;
    for (const std::vector<int>& set : equalSets(seen))
        twinned += double(set.size());
    const double chance = twinned / known.rowCount();
    const double deviation = std::sqrt(chance * (1 - chance) * (1.0 / fresh.rowCount() + 2.0 / known.rowCount()));
    const bool isChance = double(repeats.size()) / fresh.rowCount() <= chance + LeastDeviations * deviation;
    return isChance ? std::vector<int>() : repeats;
}

} // namespace cawpe
