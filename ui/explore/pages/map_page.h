#pragma once

#include "ui/explore/pages/page.h"

class QCheckBox;
class QComboBox;

namespace cawpe {

class MapPage : public Page {
public:
    explicit MapPage(Document& document);

private:
    void refresh(const View& view) override;
    void chooseFeature(int ViewOptions::*axis, int feature);
    void selectInside(const QPolygonF& loop);
    void zoom(std::optional<QPointF> about, double factor);

    QComboBox* m_x;
    QComboBox* m_y;
    QCheckBox* m_members;
    QPushButton* m_wholeMap;
    DatasetPtr m_listedFor;
};

} // namespace cawpe
