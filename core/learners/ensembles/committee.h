#pragma once

#include "core/learners/ensembles/staged_model.h"

namespace cawpe {

/// Gives the training positions that a member was fitted to, with repeats. They are drawn again, not stored.
using RowDraw = std::function<std::vector<int>(int member)>;

/// Averages its members. It is the model of the forests, bagging, random subspaces and dagging.
/// Wherever a method takes `train`, that is the rows that the committee was fitted to.
class Committee final : public StagedModel {
public:
    Committee(std::vector<ModelPtr> members, RowDraw draw) : m_members(std::move(members)), m_draw(std::move(draw)) {}

    /// Each predicts from all of the dataset's features, whichever it uses.
    const std::vector<ModelPtr>& members() const { return m_members; }
    std::vector<int> drawnRows(int member) const { return m_draw(member); }
    int stageCount() const override { return int(m_members.size()); }

    /// For the first 1, 2, ... members: the accuracy when each row is predicted by those that never drew it.
    /// Rows that all of them drew are left out, and NaN means that no row remains.
    std::vector<double> outOfBagAccuracies(const Rows& train, const std::stop_token& stop) const;
    /// For each feature, the mean rise in a member's error when that column is shuffled among its out-of-bag rows.
    /// NaN if no member has such rows.
    std::vector<double> permutationImportance(const Rows& train, Seed seed, const std::stop_token& stop) const;

    /// Makes heldOut() give the out-of-bag probabilities. A row that every member drew gets equal ones.
    void keepOutOfBag(const Rows& train, const std::stop_token& stop);
    Matrix heldOut() const override { return m_heldOut; }
    /// Adds the tree of the member that is asked for, with the rows that it drew, if the members are trees.
    ModelDescription describe(const DescriptionRequest& request) const override;
    /// The draws are not stored.
    void write(ModelWriter& out) const override;

private:
    void addStage(int stage, const Rows& rows, Matrix& scores, const std::stop_token& stop) const override;
    /// The positions that the member knows nothing of, not even through their groups.
    std::vector<int> undrawnRows(int member, const Rows& train) const;
    /// Adds the member's probabilities for the rows that it never drew.
    void addOutOfBag(int member, const Rows& train, Matrix& sums, const std::stop_token& stop) const;

    std::vector<ModelPtr> m_members;
    RowDraw m_draw;
    Matrix m_heldOut;
};

/// Every member sees each of so many rows once.
RowDraw everyRow(int rows);

} // namespace cawpe
