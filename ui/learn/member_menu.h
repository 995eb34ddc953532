#pragma once

#include "core/support/recipe.h"

#include <functional>

class QMenu;

namespace cawpe::lessons {

/// Fills `menu` with the ways to change `members`: edit or remove each, add any learner, or start from a usual set.
void fillMemberMenu(QMenu& menu, const std::vector<Recipe>& members,
                    const std::function<void(std::vector<Recipe>)>& onChange);

} // namespace cawpe::lessons
