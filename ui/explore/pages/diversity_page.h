#pragma once

#include "ui/explore/pages/page.h"

namespace cawpe {

class DiversityPage : public Page {
public:
    explicit DiversityPage(Document& document);

private:
    void selectColumns(double from, double to);

    double m_dragStart = 0;
};

} // namespace cawpe
