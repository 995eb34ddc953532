#pragma once

#include "core/data/splitter.h"

namespace cawpe {

/// How rows are held out. A test file is Resamples on a dataset with a given split: resample 0 is that split.
struct Protocol {
    enum class Kind { CrossValidation, Resamples, LeaveOneOut };

    Kind kind = Kind::CrossValidation;
    /// Of folds or of resamples.
    int count = 10;
    /// Of a cross-validation, each time with other folds.
    int repeats = 1;
    /// The share of the rows that a resample tests. At 0 it is a half, or as much as a given test file has.
    double testShare = 0;

    bool operator==(const Protocol&) const = default;
};

inline constexpr int MostFolds = 50;
inline constexpr int MostResamples = 1000;
inline constexpr int MostRepeats = 100;
/// The most rows, or groups, that are left out one by one.
inline constexpr int MostToLeaveOut = 300;
inline constexpr int InnerFolds = 10;

Protocol defaultProtocol(const Dataset& data);

struct Split {
    /// Rows of the dataset, ascending.
    std::vector<int> train;
    std::vector<int> test;
    /// The inner fold of each of `train`, or Folds::NeverHeldOut.
    std::vector<int> innerFold;
    /// The seed of this split's fits, before the member is mixed in.
    Seed seed;
};

/// A dataset's splits. A *case* is one held-out prediction: the splits' test rows, laid end to end.
class Plan {
public:
    /// Throws InputError if the data has too few rows for the protocol.
    static std::shared_ptr<const Plan> make(DatasetPtr data, Protocol protocol, std::uint64_t seed);
    Plan(DatasetPtr data, Protocol protocol, std::vector<Split> splits);

    const Dataset& data() const { return *m_data; }
    const DatasetPtr& sharedData() const { return m_data; }
    Protocol protocol() const { return m_protocol; }
    const std::vector<Split>& splits() const { return m_splits; }
    int splitCount() const { return int(m_splits.size()); }
    Rows trainRows(int split) const { return {*m_data, m_splits[split].train}; }
    Rows testRows(int split) const { return {*m_data, m_splits[split].test}; }
    /// Splits in time order differ in this. Others differ by a row or a group at most.
    int meanTrainRowCount() const;
    Folds innerFolds(int split) const { return {m_splits[split].innerFold, factsOf(trainRows(split))}; }
    /// The training rows that the inner folds predict: all of them, but for the earliest block of rows in time order.
    Rows scoredTrainRows(int split) const;
    /// True if the splits are folds, whose predictions are pooled, and false if they are resamples.
    bool isCrossValidation() const { return m_protocol.kind != Protocol::Kind::Resamples; }
    /// The splits that hold no row out twice come first: one repeat of a cross-validation, or one resample.
    int splitsInRound() const { return isCrossValidation() ? splitCount() / m_protocol.repeats : 1; }
    /// True if the inner folds are the other outer folds of the round, so that one model serves two splits.
    bool sharesInnerFits() const;
    /// True if no row is held out twice.
    bool casesAreDistinct() const { return splitsInRound() == splitCount(); }
    /// "10-fold cross-validation by group".
    QString description() const;

    int caseCount() const { return int(m_caseRows.size()); }
    int firstCase(int split) const { return m_firstCases[split]; }
    int caseCount(int split) const { return int(m_splits[split].test.size()); }
    /// Of the first splitsInRound() splits.
    int casesInRound() const { return casesAreDistinct() ? caseCount() : firstCase(splitsInRound()); }
    int splitOfCase(int index) const;
    const std::vector<int>& caseRows() const { return m_caseRows; }
    const std::vector<int>& caseLabels() const { return m_caseLabels; }

private:
    DatasetPtr m_data;
    Protocol m_protocol;
    std::vector<Split> m_splits;
    std::vector<int> m_firstCases;
    std::vector<int> m_caseRows;
    std::vector<int> m_caseLabels;
};

using PlanPtr = std::shared_ptr<const Plan>;

/// Resample `number`, the same whether it is run alone or among others.
Split resample(const Dataset& data, int number, std::uint64_t seed, double testShare = 0);
/// A split of the given rows, with inner folds of its own.
Split splitWithInnerFolds(const Dataset& data, std::vector<int> train, std::vector<int> test, Seed seed);

} // namespace cawpe
