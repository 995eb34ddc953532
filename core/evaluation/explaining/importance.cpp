#include "core/evaluation/explaining/importance.h"

#include "core/evaluation/fitted_ensemble.h"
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
        std::vector<int> rows;
        for (const int index : cases)
            rows.push_back(plan.caseRows()[index]);
        m_rows = plan.data().withRows(rows);
    }

    Dataset withShuffled(const FeatureGroup& group) const
    {
        const Split& split = m_plan.splits()[m_split];
        // A fold of one row, or of a few subjects, has too few values of its own to shuffle.
        const bool isVaried =
            m_plan.protocol().kind != Protocol::Kind::LeaveOneOut && m_plan.data().facts.groups.empty();
        std::vector<int> donors = isVaried ? split.test : m_plan.caseRows();
        Rng(split.seed.named("importance").child(group.first)).shuffle(donors);
        donors.resize(m_rows.rowCount());
        Dataset shuffled = m_rows;
        for (int feature = group.first; feature < group.first + group.count; ++feature)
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
    std::vector<int> cases = indices(plan.casesInRound());
    const auto most = std::size_t(
        std::clamp(MostValuesAMember / double(featureGroups(data).size()) / data.classCount(), 100.0, 5000.0));
    Rng(Seed{}).shuffle(cases);
    cases.resize(std::min(cases.size(), most));
    std::ranges::sort(cases);
    return cases;
}

PermutedPtr permutedPredictions(const Plan& plan, const Member& member, JobPool& pool, const Progress& progress)
{
    const std::vector<int> cases = importanceCases(plan);
    const std::vector<FeatureGroup> groups = featureGroups(plan.data());
    const auto fits = [&](const Matrix& kept) {
        return kept.rows() == std::ssize(cases) && kept.cols() == plan.data().classCount();
    };
    if (PermutedPtr kept = member.predictions->permuted.get();
        kept && kept->size() == groups.size() && std::ranges::all_of(*kept, fits))
        return kept;
    std::vector permuted(groups.size(), Matrix(int(cases.size()), plan.data().classCount()));
    std::atomic<int> done = 0;
    pool.forEach(plan.splitCount(), [&](int split) {
        const std::span<const int> own = casesOfSplit(plan, cases, split);
        if (own.empty())
            return;
        const ModelPtr model = refit(plan, member.recipe, split, progress.stopToken());
        const HeldOutRows rows(plan, own, split);
        for (int feature = 0; feature < std::ssize(permuted); ++feature) {
            const Dataset shuffled = rows.withShuffled(groups[feature]);
            permuted[feature].setRows(int(own.data() - cases.data()),
                                      model->predict(Rows(shuffled), progress.stopToken()));
            progress.report((done += int(own.size())) / double(cases.size() * permuted.size()));
        }
    });
    return member.predictions->permuted.keep(std::move(permuted));
}

std::vector<Interval> permutationImportance(const Outcome& outcome, std::span<const PermutedPtr> permuted,
                                            const std::stop_token& stop)
{
    const Plan& plan = outcome.plan();
    const std::vector<int> cases = importanceCases(plan);
    const Goal& goal = outcome.set.goal;
    std::vector<int> labels;
    EnsembleAnswers usual{.probabilities = pickRows(outcome.cases, cases)};
    for (const int index : cases) {
        labels.push_back(plan.caseLabels()[index]);
        usual.decided.push_back(outcome.decided[index]);
    }
    std::vector<HeldOutRows> heldOut;
    for (int split = 0; split < plan.splitCount(); ++split)
        heldOut.emplace_back(plan, casesOfSplit(plan, cases, split), split);
    const std::vector<int> counts = Rows(plan.data()).classCounts();
    std::vector<int> units = unitsOf(plan);
    if (!units.empty()) {
        std::ranges::transform(cases, units.begin(), [all = units](int index) { return all[index]; });
        units.resize(cases.size());
    }
    const auto scoreAndInfluences = [&](const EnsembleAnswers& answers) {
        const std::vector<Scored> parts{{labels, answers.probabilities, answers.decided}};
        return std::pair(pooledScore(goal.metric, parts, counts, goal),
                         rowInfluences(goal.metric, parts, counts, goal));
    };
    const auto [usualScore, usualInfluences] = scoreAndInfluences(usual);
    std::vector<Interval> importance;
    const std::vector<FeatureGroup> groups = featureGroups(plan.data());
    for (int feature = 0; feature < std::ssize(groups); ++feature) {
        throwIfStopped(stop);
        EnsembleAnswers answers = usual;
        for (int split = 0; split < plan.splitCount(); ++split) {
            const std::span<const int> own = casesOfSplit(plan, cases, split);
            const int first = int(own.data() - cases.data());
            if (own.empty())
                continue;
            std::vector<MatrixView> members;
            for (const auto& member : permuted)
                members.push_back((*member)[feature].view().slice(first, int(own.size())));
            // A stacker may see the features.
            const EnsembleAnswers part =
                combineAnswers(outcome.combiners[split], heldOut[split].withShuffled(groups[feature]), members);
            answers.probabilities.setRows(first, part.probabilities);
            std::ranges::copy(part.decided, answers.decided.begin() + first);
        }
        auto [score, influences] = scoreAndInfluences(answers);
        std::ranges::transform(influences, usualInfluences, influences.begin(), std::minus());
        const double loss = higherIsBetter(goal.metric) ? usualScore - score : score - usualScore;
        importance.push_back(Spread::of(influences, units).around(loss).interval);
    }
    return importance;
}

} // namespace cawpe
