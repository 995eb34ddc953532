#include "ui/explore/data/cells_model.h"

#include "core/support/text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QCollator>

namespace cawpe {
namespace {

constexpr int SignificantDigits = 5;
constexpr int MostDecimals = 8;
constexpr int RowsSampled = 500;
constexpr double LargestInFull = 1e15;

/// The decimals that a column's numbers need, up to those that show a typical one to SignificantDigits.
int decimalsOf(const Column& cells)
{
    if (cells.isCategorical() || cells.type().isDate || cells.type().isTime)
        return -1;
    std::vector<double> sizes;
    for (int row = 0; row < cells.size(); row += 1 + cells.size() / RowsSampled) {
        if (std::abs(cells[row]) > 0)
            sizes.push_back(std::abs(cells[row]));
    }
    if (sizes.empty())
        return 0;
    std::ranges::sort(sizes);
    const int most = std::max(0, SignificantDigits - 1 - int(std::floor(std::log10(sizes[sizes.size() / 2]))));
    int decimals = 0;
    for (const double size : sizes) {
        while (decimals < most && fixedNumber(size, decimals).toDouble() != size)
            ++decimals;
    }
    return decimals <= MostDecimals ? decimals : -1;
}

/// What each row is sorted by: its number, or its category's place in the alphabet.
std::vector<double> sortKeys(const Column& cells)
{
    std::vector<int> codes = indices(int(cells.categories().size()));
    QCollator collator;
    collator.setNumericMode(true);
    std::ranges::stable_sort(codes, collator, [&](int code) { return cells.categories()[code]; });
    std::vector<double> places(codes.size());
    for (std::size_t place = 0; place < codes.size(); ++place)
        places[codes[place]] = double(place);
    std::vector<double> keys(cells.size());
    for (int row = 0; row < cells.size(); ++row)
        keys[row] = cells.isCategorical() && !cells.isMissing(row) ? places[std::size_t(cells[row])] : cells[row];
    return keys;
}

} // namespace

void CellsModel::setPrepared(const TablePtr& table, const Prepared& prepared)
{
    beginResetModel();
    m_table = prepared.columns.empty() ? nullptr : table;
    m_prepared = prepared;
    m_decimals.assign(prepared.columns.size(), {});
    arrange();
    endResetModel();
}

void CellsModel::arrange()
{
    m_order = indices(rowCount());
    const bool ascends = m_sortOrder == Qt::AscendingOrder;
    if (m_sortColumn < 1 || m_sortColumn >= columnCount()) {
        if (m_sortColumn == 0 && !ascends)
            std::ranges::reverse(m_order);
        return;
    }
    const std::vector<double> keys = sortKeys(*m_prepared.columns[m_sortColumn - 1].cells);
    std::ranges::stable_sort(m_order, {}, [&](int row) {
        return std::isnan(keys[row]) ? HUGE_VAL : ascends ? keys[row] : -keys[row];
    });
}

void CellsModel::sort(int column, Qt::SortOrder order)
{
    beginResetModel();
    m_sortColumn = column;
    m_sortOrder = order;
    arrange();
    endResetModel();
}

int CellsModel::datasetRow(int listed) const
{
    const std::vector<int>& used = m_prepared.tableRows;
    const auto found = std::ranges::lower_bound(used, m_order[listed]);
    return found != used.end() && *found == m_order[listed] ? int(found - used.begin()) : -1;
}

int CellsModel::setSelection(std::shared_ptr<const Selection> selection)
{
    m_selection = std::move(selection);
    if (rowCount() > 0)
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1), {Qt::BackgroundRole});
    for (int listed = 0; listed < rowCount() && !m_selection->isEmpty(); ++listed) {
        if (isSelected(listed))
            return listed;
    }
    return -1;
}

bool CellsModel::isSelected(int listed) const
{
    const int row = datasetRow(listed);
    return row >= 0 && row < std::ssize(m_selection->rows) && m_selection->has(row);
}

QString CellsModel::shownText(int column, int row) const
{
    const Column& cells = *m_prepared.columns[column].cells;
    if (cells.isMissing(row))
        return QStringLiteral("?");
    std::optional<int>& decimals = m_decimals[column];
    if (!decimals)
        decimals = decimalsOf(cells);
    if (*decimals < 0 || std::abs(cells[row]) > LargestInFull)
        return cells.text(row).left(200).simplified();
    return fixedNumber(cells[row], *decimals);
}

int CellsModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() || !m_table ? 0 : m_table->rowCount();
}

int CellsModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() || !m_table ? 0 : int(m_prepared.columns.size()) + 1;
}

QVariant CellsModel::data(const QModelIndex& index, int role) const
{
    const int row = m_order[index.row()];
    if (role == Qt::BackgroundRole)
        return isSelected(index.row()) ? screenStyle().flattened(Ink{Ink::Accent}.faded(0.1F)) : QVariant();
    if (role == Qt::TextAlignmentRole)
        return headerData(index.column(), Qt::Horizontal, role);
    if (index.column() == 0)
        return role == Qt::DisplayRole      ? QVariant(m_table->lines[row])
               : role == Qt::ForegroundRole ? screenStyle().quietText()
                                            : QVariant();
    const auto& [cells, use] = m_prepared.columns[index.column() - 1];
    if (role == Qt::DisplayRole)
        return shownText(index.column() - 1, row);
    if (role == Qt::ToolTipRole)
        return literalTip(cells->isMissing(row) ? tr("Missing") : cells->text(row).left(1000));
    const bool isInUse =
        use != Role::Ignored && !cells->isMissing(row) && std::ranges::binary_search(m_prepared.tableRows, row);
    if (role == Qt::ForegroundRole && !isInUse)
        return screenStyle().quietText();
    if (role == Qt::DecorationRole && use == Role::Target && isInUse && m_prepared.dataset) {
        if (const int label = int(m_prepared.dataset->classes.indexOf(cells->text(row))); label >= 0)
            return swatch(Ink::ofClass(label));
    }
    return {};
}

QVariant CellsModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section >= columnCount())
        return {};
    if (role == Qt::TextAlignmentRole) {
        const bool isText = section > 0 && m_prepared.columns[section - 1].cells->isCategorical();
        return int((isText ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter);
    }
    if (role != Qt::DisplayRole && role != Qt::ToolTipRole)
        return {};
    const QString name = section == 0 ? tr("Line") : m_prepared.columns[section - 1].cells->name();
    return role == Qt::DisplayRole ? name : literalTip(name);
}

} // namespace cawpe
