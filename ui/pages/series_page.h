#pragma once

#include "ui/pages/page.h"

namespace cawpe {

class SeriesPage : public Page {
public:
    explicit SeriesPage(Document& document);
};

} // namespace cawpe
