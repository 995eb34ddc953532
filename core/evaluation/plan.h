#pragma once

#include "core/data/rows.h"
#include "core/support/random.h"

namespace cawpe {

/// How rows are held out. A test file is Resamples on a dataset with a given split: resample 0 is that split.
struct Protocol {
    enum class Kind { CrossValidation, Resamples };

    Kind kind = Kind::CrossValidation;
    /// Of folds or of resamples.
    int count = 10;

    bool operator==(const Protocol&) const = default;
};

inline constexpr int MostFolds = 50;
inline constexpr int MostResamples = 1000;
inline constexpr int InnerFolds = 10;

Protocol defaultProtocol(const Dataset& data);

struct Split {
    /// Rows of the dataset, ascending.
    std::vector<int> train;
    std::vector<int> test;
    /// The inner fold of each of `train`.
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
    /// True if the inner folds are the other outer folds, so that one model serves two splits.
    bool sharesInnerFits() const;
    /// True if no row is held out twice, so that cases are independent.
    bool casesAreDistinct() const { return m_protocol.kind == Protocol::Kind::CrossValidation || splitCount() == 1; }
    /// "10-fold cross-validation".
    QString description() const;

    int caseCount() const { return int(m_caseRows.size()); }
    int firstCase(int split) const { return m_firstCases[split]; }
    int caseCount(int split) const { return int(m_splits[split].test.size()); }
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
Split resample(const Dataset& data, int number, std::uint64_t seed);
/// A split of the given rows, with ten stratified inner folds.
Split splitWithInnerFolds(const Dataset& data, std::vector<int> train, std::vector<int> test, Seed seed);

} // namespace cawpe
