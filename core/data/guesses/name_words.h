#pragma once

#include <QStringList>

namespace cawpe {

/// The words of a column's name, in lower case. "MouseID", "mouse_id" and "Mouse id." all give mouse and id.
QStringList wordsOfName(const QString& name);
/// True for a word such as id, number or code, which makes a name that of a label and not of a measurement.
bool isLabelWord(const QString& word);

} // namespace cawpe
