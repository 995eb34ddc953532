#pragma once

#include <QString>

#include <functional>

class QMenu;

namespace cawpe {

/// A submenu for each group of learners. `choose` is given the id.
void addLearnerChoices(QMenu& menu, const std::function<void(const QString&)>& choose);

} // namespace cawpe
