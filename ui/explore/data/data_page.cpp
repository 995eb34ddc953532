#include "ui/explore/data/data_page.h"

#include "core/support/text.h"
#include "ui/explore/data/cells_model.h"
#include "ui/explore/data/columns_model.h"
#include "ui/explore/data/notice_list.h"
#include "ui/explore/data/reading_bar.h"
#include "ui/explore/data/repair_menu.h"
#include "ui/widgets/chart_card.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/fit_columns.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/table_card.h"

#include <QCheckBox>
#include <QComboBox>
#include <QHeaderView>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTableView>

namespace cawpe {
namespace {

bool areSame(const Prepared& a, const Prepared& b)
{
    const auto isSame = [](const PreparedColumn& x, const PreparedColumn& y) {
        return x.cells == y.cells && x.role == y.role;
    };
    return a.dataset == b.dataset && a.refusal == b.refusal && std::ranges::equal(a.columns, b.columns, isSame);
}

} // namespace

DataPage::DataPage(Document& document)
    : Page(document), m_reading(new ReadingBar(document)), m_notices(new NoticeList(session(), 144)),
      m_columnsModel(new ColumnsModel(this)), m_cellsModel(new CellsModel(this)),
      m_columns(tableView(m_columnsModel, tr("Columns"))), m_cells(tableView(m_cellsModel, tr("Cells"))),
      m_duplicates(
          roleSwitch(tr("Drop duplicates"), tr("Leave out rows that repeat an earlier row"), &Roles::dropDuplicates)),
      m_series(roleSwitch(tr("Series"), tr("Each row is a time series, and the features are its time points in order"),
                          &Roles::series)),
      m_distribution(new ChartCard("distribution", &document.session()))
{
    m_allRows = button(
        tr("Use all rows"),
        [this] {
            Roles roles = session().spec().roles;
            roles.sampleRows = 0;
            session().setRoles(roles);
        },
        "chip");
    m_cells->setObjectName("cells");
    m_cells->horizontalHeader()->setDefaultSectionSize(84);
    m_cells->horizontalHeader()->setSortIndicator(0, Qt::AscendingOrder);
    m_cells->setSortingEnabled(true);
    connect(m_cells->selectionModel(), &QItemSelectionModel::selectionChanged, this, &DataPage::shareSelectedCells);
    QPushButton* repair = button(tr("Repair"), {}, "chip");
    repair->setToolTip(tr("Change the classes, filter the rows, or reload the file"));
    repair->setMenu(new RepairMenu(
        document, [this] { return chosenColumn(); }, this));
    auto* cellsCard = new Card(tr("What is in the rows?"), m_cells);
    for (QWidget* control : std::initializer_list<QWidget*>{m_allRows, m_duplicates, m_series, repair})
        cellsCard->addControl(control);
    setLayout(column({row({m_reading, Stretch()}),
                      m_notices,
                      {row({{columnsCard(), 3}, {m_distribution, 2}}, CardGap), 6},
                      {row({{cellsCard, 3}, {chartCard("classes"), 2}}, CardGap), 5}},
                     8));
    connect(m_cells->horizontalHeader(), &QHeaderView::sectionClicked, this,
            [this](int section) { m_columns->selectRow(section - 1); });
}

QWidget* DataPage::columnsCard()
{
    m_columns->setObjectName("columns");
    m_columns->setItemDelegateForColumn(ColumnsModel::Spread, new SpreadDelegate(m_columnsModel));
    m_columns->horizontalHeader()->setStretchLastSection(true);
    m_type = comboBox(tr("Type of the selected columns"), {tr("Numeric"), tr("Categorical")}, [this](int index) {
        changeSelected([index](Roles& roles, const QString& column) { roles.kinds[column] = ColumnKind(index); });
    });
    m_role =
        comboBox(tr("Role of the selected columns"), {tr("Feature"), tr("Target"), tr("Left out")}, [this](int index) {
            changeSelected(
                [index](Roles& roles, const QString& column) { roles = withRole(roles, column, Role(index)); });
        });
    auto* card = new Card(tr("How is each column used?"), m_columns);
    card->addControl(label(tr("Selected:"), "quiet"));
    for (QComboBox* box : {m_type, m_role}) {
        box->setToolTip(box->accessibleName());
        card->addControl(box);
    }
    connect(m_columns->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this] {
        showChosenColumn();
        const int chosen = chosenColumn();
        const int feature =
            chosen < 0 ? -1 : int(m_shown.namesWith(Role::Feature).indexOf(m_shown.columns[chosen].cells->name()));
        if (feature >= 0 && feature != session().options().feature)
            session().setOption(&ViewOptions::feature, feature);
    });
    return card;
}

QCheckBox* DataPage::roleSwitch(const QString& caption, const QString& tip, bool Roles::*choice)
{
    auto* box = new QCheckBox(caption);
    box->setToolTip(tip);
    connect(box, &QCheckBox::clicked, this, [this, choice](bool isOn) {
        Roles roles = session().spec().roles;
        roles.*choice = isOn;
        session().setRoles(roles);
    });
    return box;
}

int DataPage::chosenColumn() const
{
    const int current = m_columns->currentIndex().row();
    return current < std::ssize(m_shown.columns) ? current : -1;
}

void DataPage::changeSelected(const std::function<void(Roles&, const QString&)>& change)
{
    Roles roles = session().spec().roles;
    for (int column = 0; column < std::ssize(m_shown.columns); ++column) {
        if (column == chosenColumn() || m_columns->selectionModel()->isRowSelected(column))
            change(roles, m_shown.columns[column].cells->name());
    }
    session().setRoles(roles);
}

void DataPage::shareSelectedCells()
{
    std::vector<int> rows;
    for (const QItemSelectionRange& range : m_cells->selectionModel()->selection()) {
        for (int listed = range.top(); listed <= range.bottom(); ++listed)
            rows.push_back(m_cellsModel->datasetRow(listed));
    }
    std::erase(rows, -1);
    const QScopedValueRollback selecting(m_isSelecting, true);
    session().selectRows(rows, tr("picked in the table"));
}

void DataPage::refresh(const View& view)
{
    const RunSpec& settings = session().spec();
    const bool holdsSeries = settings.source.table && settings.source.table->seriesChannels > 0;
    m_reading->refresh();
    m_duplicates->setChecked(settings.roles.dropDuplicates);
    m_series->setChecked(settings.roles.series || holdsSeries);
    m_series->setEnabled(!holdsSeries);
    m_allRows->setVisible(settings.roles.sampleRows > 0);
    if (!areSame(m_shown, session().prepared()))
        showPrepared();
    if (std::exchange(m_shownSelection, view.selection) == view.selection)
        return;
    const int first = m_cellsModel->setSelection(view.selection);
    if (m_isSelecting)
        return;
    m_cells->selectionModel()->reset();
    if (first >= 0)
        m_cells->verticalScrollBar()->setValue(first);
}

void DataPage::showPrepared()
{
    m_shown = session().prepared();
    const TablePtr table = m_shown.columns.empty() ? nullptr : session().spec().source.table;
    const bool isNewTable = std::exchange(m_shownTable, table) != table;
    m_columnsModel->setPrepared(m_shown);
    m_cellsModel->setPrepared(table, m_shown);
    fitColumnsToText(m_cells);
    std::vector<Notice> notices = m_shown.notices;
    if (const int leak = leakAmong(notices); leak >= 0)
        notices.erase(notices.begin() + leak);
    m_notices->setNotices(notices);
    if (isNewTable && table) {
        m_cells->sortByColumn(0, Qt::AscendingOrder);
        const int widths[] = {130, 84, 64, 66, 94};
        for (int field = 0; field < ColumnsModel::Values; ++field)
            m_columns->setColumnWidth(field, widths[field]);
        const auto feature = std::ranges::find(m_shown.columns, Role::Feature, &PreparedColumn::role);
        m_columns->selectRow(feature == m_shown.columns.end() ? 0 : int(feature - m_shown.columns.begin()));
    }
    showChosenColumn();
}

void DataPage::showChosenColumn()
{
    const int chosen = chosenColumn();
    m_type->setEnabled(chosen >= 0);
    m_role->setEnabled(chosen >= 0);
    if (chosen < 0)
        return m_distribution->setChart({.title = chartSpec("distribution").title, .message = tr("Select a column.")});
    const Column::Type& type = m_shown.columns[chosen].cells->type();
    m_type->setItemText(0, type.isDate ? tr("Date") : type.isTime ? tr("Time") : tr("Numeric"));
    m_type->setCurrentIndex(int(m_shown.columns[chosen].cells->kind()));
    m_role->setCurrentIndex(int(m_shown.columns[chosen].role));
    m_distribution->setChart(distributionChart(m_shown, chosen));
}

} // namespace cawpe
