#pragma once

#include "core/data/guesses/subjects.h"
#include "core/data/prepare.h"

namespace cawpe {

/// The step of prepare() that decides what ties a table's rows together: subjects, time or copies.
class RowTies {
public:
    /// Decides, as `choice` asks, from the rows of `data`, which are the prepared table's rows in use. It fills in
    /// Prepared::split, and takes a column of subjects out of the features unless `use` names it. Throws InputError.
    RowTies(const Table& table, const Roles& roles, Dataset& data, Prepared& prepared);

    /// Gives the finished dataset its facts, and says what they mean. `testRows` are the rows of `test` that it holds.
    void apply(Dataset& data, Prepared& prepared, const Table* test, const std::vector<int>& testRows) const;

private:
    void choose(const Dataset& data, const Prepared& prepared);
    /// The deciding column's cells in the dataset's rows. They end with the training rows if `test` lacks the column.
    ColumnPtr cellsOf(const Prepared& prepared, const Table* test, const std::vector<int>& testRows) const;

    const Table& m_table;
    SplitChoice m_asked;
    SplitChoice m_found{.kind = SplitChoice::Kind::Random};
    std::optional<Subjects> m_subjects;
};

} // namespace cawpe
