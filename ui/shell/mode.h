#pragma once

#include <QString>

class QUndoStack;
class QWidget;

namespace cawpe {

/// What the shell knows of Explore, Study and Learn.
class Mode {
public:
    virtual ~Mode() = default;

    virtual QWidget* widget() = 0;
    /// Asks for a file name if there is none yet or `askName` is set.
    virtual void save(bool askName) = 0;
    /// Opens one of the mode's own files.
    virtual void open(const QString& path) = 0;
    /// For the window's title. The mode's own name stands there if this is empty.
    virtual QString documentName() const { return {}; }
    virtual bool isModified() const { return false; }
    virtual QUndoStack* undoStack() { return nullptr; }
    /// Asks about unsaved work. A mode that needs time to save refuses, and closes the window when it is done.
    virtual bool mayClose() { return true; }
};

} // namespace cawpe
