#pragma once

#include <QString>

class QWidget;

namespace cawpe {

class Session;

/// Each opens a small dialog, and makes its repair as one change that can be undone.

/// Makes a numeric column the target, cut into classes.
void askForCuts(QWidget* parent, Session& session, const QString& name);
/// Renames, merges and leaves out classes.
void askForClasses(QWidget* parent, Session& session);
/// Adds a condition on the rows, at first on the column `name`.
void askForCondition(QWidget* parent, Session& session, const QString& name);

} // namespace cawpe
