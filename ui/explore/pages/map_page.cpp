#include "ui/explore/pages/map_page.h"

#include "core/explore/figures/map_chart.h"
#include "ui/widgets/chart_card.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layout.h"

#include <QCheckBox>
#include <QComboBox>
#include <QPushButton>

namespace cawpe {

MapPage::MapPage(Document& document) : Page(document), m_members(new QCheckBox(tr("Members")))
{
    m_x = comboBox(tr("Across"), {}, [this](int index) { chooseFeature(&ViewOptions::mapX, index - 1); });
    m_y = comboBox(tr("Up"), {}, [this](int index) { chooseFeature(&ViewOptions::mapY, index - 1); });
    m_x->setFixedWidth(170);
    m_y->setFixedWidth(170);
    m_wholeMap = button(
        tr("Whole map"), [this] { session().setOption(&ViewOptions::mapZoom, std::nullopt); }, "chip");
    connect(m_members, &QCheckBox::clicked, this,
            [this](bool shown) { session().setOption(&ViewOptions::mapShowsMembers, shown); });
    ChartCard* card = chartCard("map");
    card->view()->setMapGestures(true);
    connect(card->view(), &ChartView::lassoed, this, &MapPage::selectInside);
    connect(card->view(), &ChartView::zoomed, this, &MapPage::zoom);
    connect(card->view(), &ChartView::pressed, this, [this](const ChartPointer& pointer) {
        session().selectCases(pointer.key < 0 ? std::vector<int>() : std::vector{pointer.key}, {});
    });
    QLayout* axes =
        row({Space{4}, label(tr("Across"), "quiet"), m_x, label(tr("Up"), "quiet"), m_y, Space{6}, m_members});
    QLayout* zooming = row({Stretch(), new ElidedLabel(tr("Scroll to zoom. Draw a loop to select rows."), "quiet"),
                            button(
                                tr("Zoom in"), [this] { zoom({}, 0.6); }, "chip"),
                            m_wholeMap});
    setLayout(column({stackedWhenNarrow(row({axes, {zooming, 1}})), {card, 1}}, 7));
}

void MapPage::chooseFeature(int ViewOptions::*axis, int feature)
{
    ViewOptions options = session().options();
    if (session().view().data)
        std::tie(options.mapX, options.mapY) =
            feature < 0 ? std::pair(PrincipalComponent, PrincipalComponent)
                        : answerOf([this] { return mapFeatures(session().view()); }).value.value_or(std::pair(-1, -1));
    if (feature >= 0)
        options.*axis = feature;
    options.mapZoom.reset();
    session().setOptions(options);
}

void MapPage::selectInside(const QPolygonF& loop)
{
    actOnView([&](const View& view) {
        const Plan& plan = view.outcome()->plan();
        const auto plane = mapPlane(view);
        const QRectF bounds = loop.boundingRect();
        std::vector<int> cases = indices(plan.caseCount());
        std::erase_if(cases, [&](int index) {
            const QPointF point(plane->rowX[plan.caseRows()[index]], plane->rowY[plan.caseRows()[index]]);
            return std::isnan(point.x() + point.y()) || !bounds.contains(point) ||
                   !loop.containsPoint(point, Qt::WindingFill);
        });
        session().selectCases(cases, tr("picked on the map"));
    });
}

void MapPage::zoom(std::optional<QPointF> about, double factor)
{
    actOnView([&](const View& view) {
        const Extent now = view.options.mapZoom.value_or(mapPlane(view)->extent);
        const QPointF centre = about.value_or(QPointF(now.left + now.right, now.bottom + now.top) / 2);
        session().setOption(&ViewOptions::mapZoom, zoomedMap(view, centre.x(), centre.y(), factor));
    });
}

void MapPage::refresh(const View& view)
{
    m_members->setChecked(view.options.mapShowsMembers);
    m_wholeMap->setEnabled(view.options.mapZoom.has_value());
    if (!view.data)
        return;
    if (std::exchange(m_listedFor, view.data) != view.data) {
        QStringList features;
        for (const ColumnPtr& column : view.data->features)
            features << column->name();
        setItems(m_x, QStringList{tr("First component")} + features, 0);
        setItems(m_y, QStringList{tr("Second component")} + features, 0);
    }
    const auto [x, y] = answerOf([&] { return mapFeatures(view); }).value.value_or(std::pair(-1, -1));
    m_x->setCurrentIndex(std::max(0, x + 1));
    m_y->setCurrentIndex(std::max(0, y + 1));
}

} // namespace cawpe
