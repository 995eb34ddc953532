#pragma once

#include "ui/explore/session/document.h"
#include "ui/shell/mode.h"

namespace cawpe {

/// A mode's names, and how to make it.
struct ModeSpec {
    QString id;
    QString title;
    /// Called when the mode is first shown. Opening anything through the Document brings Explore to the front.
    Mode* (*create)(Document&);
    /// The names of the files that it opens, with wildcards. Explore opens all that no other mode does.
    QStringList filePatterns;
};

std::vector<ModeSpec> modeSpecs();

} // namespace cawpe
