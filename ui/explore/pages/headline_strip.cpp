#include "ui/explore/pages/headline_strip.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/layout.h"

namespace cawpe {

HeadlineStrip::HeadlineStrip()
{
    QHBoxLayout* tiles = row({}, 12);
    // Each tile's share of the width is fixed, so that changing digits move nothing.
    for (const int share : {26, 20, 24, 13}) {
        Tile tile{nullptr, new ElidedLabel({}, "quiet"), label({}, m_tiles.empty() ? "main-figure" : "figure"),
                  new ElidedLabel({}, "quiet")};
        tile.detail->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
        tile.box = frame(column({tile.label, row({tile.value, {column({Space{7}, tile.detail}, 0), 1}}, 7)}, 0));
        tile.box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        tiles->addWidget(tile.box, share);
        m_tiles.push_back(tile);
    }
    setLayout(tiles);
    m_tiles.front().value->setObjectName("headline");
    m_tiles.front().label->setText(tr("Ensemble"));
}

void HeadlineStrip::setHeadlines(const std::vector<Headline>& headlines)
{
    for (std::size_t i = 0; i < m_tiles.size(); ++i) {
        const Tile& tile = m_tiles[i];
        const Headline headline =
            i < headlines.size() ? headlines[i] : Headline{tile.label->text(), tile.label->text().isEmpty() ? "" : "–"};
        tile.label->setText(headline.label);
        tile.value->setText(headline.value);
        tile.detail->setText(headline.detail);
        tile.box->setToolTip(literalTip(headline.explanation));
    }
}

} // namespace cawpe
