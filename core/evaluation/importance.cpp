#include "core/evaluation/importance.h"

#include "core/evaluation/member_run.h"

namespace cawpe {
namespace {

constexpr double MostValuesAMember = 2e6;

/// The part of `cases` that belongs to a split.
std::span<const int> casesOfSplit(const Plan& plan, const std::vector<int>& cases, int split)
{
    return {std::ranges::lower_bound(cases, plan.firstCase(split)),
            std::ranges::lower_bound(cases, plan.firstCase(split) + plan.caseCount(split))};
}

/// The cases' rows as a dataset of their own, in which any one feature can be shuffled.
class HeldOutRows {
public:
    HeldOutRows(const Plan& plan, std::span<const int> cases, int split) : m_plan(plan), m_split(split)
    {
        const Dataset& data = plan.data();
        m_rows = {.classes = data.classes, .isSeries = data.isSeries};
        std::vector<int> rows;
        for (const int index : cases) {
            rows.push_back(plan.caseRows()[index]);
            m_rows.labels.push_back(plan.caseLabels()[index]);
        }
        for (const ColumnPtr& column : data.features)
            m_rows.features.push_back(column->withRows(rows));
    }

    Dataset withShuffled(int feature) const
    {
        const Split& split = m_plan.splits()[m_split];
        std::vector<int> donors = split.test;
        Rng(split.seed.named("importance").child(feature)).shuffle(donors);
        donors.resize(m_rows.rowCount());
        Dataset shuffled = m_rows;
        shuffled.features[feature] = m_plan.data().features[feature]->withRows(donors);
        return shuffled;
    }

private:
    const Plan& m_plan;
    int m_split;
    Dataset m_rows;
};

} // namespace

std::vector<int> importanceCases(const Plan& plan)
{
    const Dataset& data = plan.data();
    std::vector<int> cases = indices(plan.casesAreDistinct() ? plan.caseCount() : plan.caseCount(0));
    const auto most =
        std::size_t(std::clamp(MostValuesAMember / data.featureCount() / data.classCount(), 100.0, 5000.0));
    Rng(Seed{}).shuffle(cases);
    cases.resize(std::min(cases.size(), most));
    std::ranges::sort(cases);
    return cases;
}

std::vector<Matrix> permutedPredictions(const Plan& plan, const Recipe& member, JobPool& pool, const Progress& progress)
{
    const std::vector<int> cases = importanceCases(plan);
    std::vector permuted(plan.data().featureCount(), Matrix(int(cases.size()), plan.data().classCount()));
    std::atomic<int> done = 0;
    pool.forEach(plan.splitCount(), [&](int split) {
        const std::span<const int> own = casesOfSplit(plan, cases, split);
        if (own.empty())
            return;
        const ModelPtr model = refit(plan, member, split, progress.stopToken());
        const HeldOutRows rows(plan, own, split);
        for (int feature = 0; feature < std::ssize(permuted); ++feature) {
            const Dataset shuffled = rows.withShuffled(feature);
            permuted[feature].setRows(int(own.data() - cases.data()),
                                      model->predict(Rows(shuffled), progress.stopToken()));
            progress.report((done += int(own.size())) / double(cases.size() * permuted.size()));
        }
    });
    return permuted;
}

std::vector<Interval> permutationImportance(const Outcome& outcome,
                                            std::span<const std::shared_ptr<const std::vector<Matrix>>> permuted,
                                            const std::stop_token& stop)
{
    const Plan& plan = outcome.plan();
    const std::vector<int> cases = importanceCases(plan);
    std::vector<std::vector<double>> losses(plan.data().featureCount());
    for (int split = 0; split < plan.splitCount(); ++split) {
        const std::span<const int> own = casesOfSplit(plan, cases, split);
        const HeldOutRows rows(plan, own, split);
        for (int feature = 0; feature < std::ssize(losses) && !own.empty(); ++feature) {
            throwIfStopped(stop);
            const Dataset shuffled = rows.withShuffled(feature); // A stacker may see the features.
            MemberProbabilities predicted{Rows(shuffled)};
            for (const auto& member : permuted)
                predicted.members.push_back(
                    (*member)[feature].view().slice(int(own.data() - cases.data()), int(own.size())));
            const std::vector<int> decided = decisions(outcome.combinations[split](predicted));
            for (std::size_t i = 0; i < own.size(); ++i)
                losses[feature].push_back(int(outcome.decided[own[i]] == shuffled.labels[i]) -
                                          int(decided[i] == shuffled.labels[i]));
        }
    }
    std::vector<Interval> importance;
    for (const std::vector<double>& loss : losses)
        importance.push_back(pairedDifference(loss).interval);
    return importance;
}

} // namespace cawpe
