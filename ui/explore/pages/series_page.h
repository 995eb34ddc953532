#pragma once

#include "ui/explore/pages/page.h"

namespace cawpe {

class SeriesPage : public Page {
public:
    explicit SeriesPage(Document& document);
};

} // namespace cawpe
