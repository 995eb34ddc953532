#pragma once

#include "ui/explore/pages/page.h"

namespace cawpe {

struct PageSpec {
    QString id;
    QString title;
    /// Called when the tab is first shown.
    Page* (*create)(Document&);
    /// Whether the tab is offered for what is open. None means always.
    bool (*applies)(const Session&) = nullptr;
};

/// Explore's tabs, in order.
std::vector<PageSpec> pageSpecs();

} // namespace cawpe
