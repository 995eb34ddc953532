#pragma once

#include <functional>

class QWidget;

namespace cawpe {

class Document;

/// Asks for a name if there is none or `askName` is set. `then` runs once the file is written.
void askAndSaveProject(Document& document, QWidget* parent, bool askName, const std::function<void()>& then = {});
/// Offers to save unsaved work. It calls `proceed` if and when the work may be replaced.
void askToDiscardProject(Document& document, QWidget* parent, const std::function<void()>& proceed);

} // namespace cawpe
