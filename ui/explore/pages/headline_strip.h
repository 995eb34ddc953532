#pragma once

#include "core/explore/summary.h"

#include <QWidget>

class QLabel;

namespace cawpe {

/// The result's few numbers, side by side.
class HeadlineStrip : public QWidget {
public:
    HeadlineStrip();
    /// None leaves dashes, so that the page does not jump.
    void setHeadlines(const std::vector<Headline>& headlines);

private:
    struct Tile {
        QWidget* box;
        QLabel* label;
        QLabel* value;
        QLabel* detail;
    };

    std::vector<Tile> m_tiles;
};

} // namespace cawpe
