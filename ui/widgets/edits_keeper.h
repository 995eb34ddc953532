#pragma once

#include "core/project/figure_edits.h"

namespace cawpe {

/// Where figures' edits last from one export to the next.
class EditsKeeper {
public:
    virtual ~EditsKeeper() = default;
    virtual const EditsByChart& figureEdits() const = 0;
    virtual void setFigureEdits(EditsByChart edits) = 0;
};

} // namespace cawpe
