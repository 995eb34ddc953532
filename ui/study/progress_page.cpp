#include "ui/study/progress_page.h"

#include "ui/study/progress_model.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/table_card.h"
#include "ui/widgets/theme.h"

#include <QHeaderView>
#include <QPainter>
#include <QPainterPath>
#include <QStyledItemDelegate>
#include <QTableView>

namespace cawpe {
namespace {

constexpr int MostRowsBelowTheJobs = 5;

/// Draws a cell's jobs as one bar: done, running, failed, waiting.
class JobsDelegate : public QStyledItemDelegate {
public:
    explicit JobsDelegate(ProgressModel* model) : QStyledItemDelegate(model), m_model(model) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        if (index.column() == 0)
            return QStyledItemDelegate::paint(painter, option, index);
        const ChartStyle style = screenStyle();
        const JobCounts counts = m_model->counts(index);
        const QRectF box = QRectF(option.rect).adjusted(3, 3, -3, -3);
        if (option.state & QStyle::State_Selected)
            painter->fillRect(option.rect, style.colour(Ink{Ink::Accent}.faded(0.1F)));
        QPainterPath outline;
        outline.addRoundedRect(box, 4, 4);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->fillPath(outline, style.colour(Ink{Ink::Muted}.faded(0.14F)));
        painter->setClipPath(outline, Qt::IntersectClip);
        QRectF part(box.topLeft(), QSizeF(0, box.height()));
        for (const auto& [jobs, ink] : {std::pair{counts.done, Ink{Ink::Good}.faded(0.32F)},
                                        {counts.running, Ink{Ink::Accent}.faded(0.55F)},
                                        {counts.failed, Ink{Ink::Bad}.faded(0.45F)}}) {
            part.moveLeft(part.right());
            part.setWidth(box.width() * jobs / counts.total());
            painter->fillRect(part, style.colour(ink));
        }
        painter->setFont(option.font);
        painter->setPen(option.palette.color(QPalette::Text));
        painter->drawText(box, Qt::AlignCenter, index.data().toString());
        painter->restore();
    }

private:
    ProgressModel* m_model;
};

QTableView* gridView(ProgressModel* model)
{
    QTableView* view = tableView(model, ProgressPage::tr("Jobs by dataset and member"));
    view->setItemDelegate(new JobsDelegate(model));
    view->setSelectionMode(QAbstractItemView::SingleSelection);
    view->verticalHeader()->setDefaultSectionSize(28);
    view->horizontalHeader()->setMinimumSectionSize(84);
    view->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    view->horizontalHeader()->setDefaultAlignment(Qt::AlignCenter);
    view->horizontalHeader()->setTextElideMode(Qt::ElideRight);
    QObject::connect(model, &ProgressModel::modelReset, view, [model, view] {
        if (model->columnCount() > 0)
            view->horizontalHeader()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    });
    return view;
}

void showRows(TableCard* card, const TextTable& table)
{
    card->setTable(table);
    card->fitRows(MostRowsBelowTheJobs);
    card->setVisible(!table.rows.empty());
}

} // namespace

ProgressPage::ProgressPage(StudySession& session)
{
    auto* model = new ProgressModel(this);
    model->setObjectName("jobs");
    QTableView* view = gridView(model);
    auto* jobs = new Card(tr("Which resamples are done?"), view);
    jobs->addControl(label(tr("Double-click a dataset to open it in Explore"), "quiet"));
    auto* failures = new TableCard(tr("What failed?"));
    failures->hide();
    auto* warnings = new TableCard(tr("What should you know about the data?"));
    warnings->setObjectName("data-warnings");
    warnings->hide();
    setLayout(column({{jobs, 1}, failures, warnings}, CardGap));

    connect(view, &QTableView::activated, this,
            [this](const QModelIndex& index) { emit datasetClicked(index.siblingAtColumn(0).data().toString()); });
    connect(&session, &StudySession::progressChanged, this, [&session, model, failures, warnings] {
        model->setStatus(session.status());
        showRows(failures, session.status() ? session.status()->failures() : TextTable());
        showRows(warnings, session.status() ? session.status()->warningsTable() : TextTable());
    });
}

} // namespace cawpe
