#pragma once

#include "core/data/prepare.h"

namespace cawpe {

/// Fills in the prepared table's target, candidates, doubt and columns, and adds the notices on them.
/// Returns the index of the target. Throws InputError if the roles name a column that the table lacks.
int assignRoles(const Table& table, const Roles& roles, Prepared& prepared);
/// The index of the column with this name or number. Throws InputError.
int columnNamed(const Table& table, const QString& name);

} // namespace cawpe
