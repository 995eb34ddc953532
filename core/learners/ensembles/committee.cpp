#include "core/learners/ensembles/committee.h"

#include "core/data/splitter.h"
#include "core/learners/ensembles/ensemble_learners.h"
#include "core/learners/storage/model_reader.h"
#include "core/learners/storage/model_writer.h"
#include "core/learners/trees/class_tree.h"
#include "core/metrics/metrics.h"

namespace cawpe {
namespace {

void add(std::span<const float> values, std::span<float> sums)
{
    std::ranges::transform(sums, values, sums.begin(), std::plus());
}

ColumnPtr shuffled(const Column& column, Rng& rng)
{
    std::vector<int> rows = indices(column.size());
    rng.shuffle(rows);
    return column.withRows(rows);
}

} // namespace

void Committee::addStage(int stage, const Rows& rows, Matrix& scores, const std::stop_token& stop) const
{
    if (const auto* tree = dynamic_cast<const ClassTree*>(m_members[stage].get()))
        tree->addProbabilities(rows, scores, stop);
    else
        add(m_members[stage]->predict(rows, stop).values(), scores.values());
}

std::vector<int> Committee::undrawnRows(int member, const Rows& train) const
{
    return outOfBag(factsOf(train), train.size(), drawnRows(member));
}

void Committee::addOutOfBag(int member, const Rows& train, Matrix& sums, const std::stop_token& stop) const
{
    throwIfStopped(stop);
    const std::vector<int> positions = undrawnRows(member, train);
    addToPickedRows(sums, positions, m_members[member]->predict(train.subset(positions), stop));
}

std::vector<double> Committee::outOfBagAccuracies(const Rows& train, const std::stop_token& stop) const
{
    Matrix sums(train.size(), train.classCount());
    std::vector<double> accuracies;
    for (int member = 0; member < stageCount(); ++member) {
        addOutOfBag(member, train, sums, stop);
        int judged = 0;
        int correct = 0;
        for (int i = 0; i < train.size(); ++i) {
            const int decision = argMax(sums.row(i));
            if (sums(i, decision) > 0) {
                ++judged;
                correct += decision == train.label(i);
            }
        }
        accuracies.push_back(judged > 0 ? double(correct) / judged : Missing);
    }
    return accuracies;
}

std::vector<double> Committee::permutationImportance(const Rows& train, Seed seed, const std::stop_token& stop) const
{
    std::vector<double> rises(train.featureCount());
    int judged = 0;
    for (int member = 0; member < stageCount(); ++member) {
        Dataset unseen = train.data().withRows(train.subset(undrawnRows(member, train)).indices());
        if (unseen.rowCount() == 0)
            continue;
        ++judged;
        const Rows rows(unseen);
        const auto score = [&] { return accuracy(unseen.labels, decisions(m_members[member]->predict(rows, stop))); };
        const double intact = score();
        Rng rng(seed.child(member));
        for (int feature = 0; feature < train.featureCount(); ++feature) {
            throwIfStopped(stop);
            ColumnPtr& column = unseen.features[feature];
            const ColumnPtr original = std::exchange(column, shuffled(*column, rng));
            rises[feature] += intact - score();
            column = original;
        }
    }
    for (double& rise : rises)
        rise = judged > 0 ? rise / judged : Missing;
    return rises;
}

void Committee::keepOutOfBag(const Rows& train, const std::stop_token& stop)
{
    m_heldOut = Matrix(train.size(), train.classCount());
    for (int member = 0; member < stageCount(); ++member)
        addOutOfBag(member, train, m_heldOut, stop);
    normaliseRows(m_heldOut);
}

ModelDescription Committee::describe(const DescriptionRequest& request) const
{
    ModelDescription description = StagedModel::describe(request);
    if (request.heldOut.size() == 0 || m_members.empty())
        return description;
    const int member = std::clamp(request.part, 0, stageCount() - 1);
    const std::vector<int> drawn = drawnRows(member);
    // A stored committee no longer knows its draws.
    const Rows seen = drawn.empty() ? request.train : request.train.subset(drawn);
    description.tree =
        describeModel(*m_members[member], {.train = seen, .heldOut = request.heldOut, .stop = request.stop}).tree;
    description.parts = description.tree.empty() ? 0 : stageCount();
    return description;
}

void Committee::write(ModelWriter& out) const
{
    out.kind("committee");
    out.count(m_members.size());
    for (const ModelPtr& member : m_members)
        member->write(out);
}

ModelPtr readCommittee(ModelReader& in, const Dataset& data)
{
    std::vector<ModelPtr> members(in.count());
    std::ranges::generate(members, [&] { return in.model(data); });
    return std::make_shared<const Committee>(std::move(members), everyRow(0));
}

RowDraw everyRow(int rows)
{
    return [rows](int) { return indices(rows); };
}

} // namespace cawpe
