#pragma once

#include "ui/explore/session/document.h"

class QWidget;

namespace cawpe {

struct ModeSpec {
    QString id;
    QString title;
    /// Called when the mode is first shown. Opening anything through the Document brings Explore to the front.
    /// A mode with unsaved work of its own may refuse the window's closing by ignoring its QCloseEvent.
    QWidget* (*create)(Document&);
};

std::vector<ModeSpec> modeSpecs();

} // namespace cawpe
