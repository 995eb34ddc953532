#pragma once

#include "core/learners/trees/ranked_rows.h"

#include <memory>

namespace cawpe {

enum class Criterion { Gini, Entropy };

/// One way to part a node's cases in two. A cost is a side's impurity times its weight; entropy is in bits.
struct Cut {
    double leftWeight;
    double leftCost;
    double rightCost;

    double cost() const { return leftCost + rightCost; }
};

/// Where the cases with a missing cell are counted.
enum class MissingGo { Right, Left, Nowhere };

/// The ends of the known ranks in a node. If there are none, `highest` is negative.
struct RankRange {
    int lowest;
    int highest;
    bool hasMissing;
};

/// Scores every cut of a node on one column after another, in time linear in the node's cases.
/// Each span that it returns is valid until the next call.
class CutScanner {
public:
    /// `wholeWeights` promises that every weight is a whole number, which is several times quicker.
    static std::unique_ptr<CutScanner> create(Criterion criterion, bool wholeWeights, int classes);
    virtual ~CutScanner() = default;

    /// Returns the cases as one left side.
    virtual Cut setNode(std::span<const WeightedRow> cases) = 0;
    /// Returns the ranks of the known values that occur in the node, ascending.
    virtual std::span<const int> setColumn(const RankedColumn& column) = 0;
    virtual bool hasMissing() const = 0;
    virtual double missingWeight() const = 0;
    /// For each of those ranks, the cut that sends it and all lower ranks left.
    virtual std::span<const Cut> orderedCuts(MissingGo missing) = 0;
    /// For each of those ranks, the cut that sends it alone left.
    virtual std::span<const Cut> singleCuts(MissingGo missing) = 0;

    /// A quicker start than setColumn(), which allows cutAt() alone.
    virtual RankRange glanceAt(const RankedColumn& column) = 0;
    /// The cut that sends ranks up to `rank` left.
    virtual Cut cutAt(int rank, bool missingGoLeft) = 0;
};

bool hasWholeWeights(std::span<const WeightedRow> cases);

} // namespace cawpe
