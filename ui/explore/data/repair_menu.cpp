#include "ui/explore/data/repair_menu.h"

#include "core/support/text.h"
#include "ui/explore/data/repair_dialogs.h"
#include "ui/widgets/controls.h"

namespace cawpe {

RepairMenu::RepairMenu(Document& document, std::function<int()> chosenColumn, QWidget* parent)
    : QMenu(parent), m_document(document), m_chosenColumn(std::move(chosenColumn))
{
    setObjectName("repairs");
    connect(this, &QMenu::aboutToShow, this, &RepairMenu::offer);
}

QAction* RepairMenu::addRepair(const QString& caption, const std::function<void(Repairs&)>& change)
{
    return addAction(literalCaption(caption), this, [this, change] {
        Roles roles = m_document.session().spec().roles;
        change(roles.repairs);
        m_document.session().setRoles(roles);
    });
}

void RepairMenu::offer()
{
    clear();
    Session& session = m_document.session();
    const Prepared& prepared = session.prepared();
    if (prepared.columns.empty() || !session.spec().source.table)
        return;
    const ColumnPtr chosen = prepared.columns[std::max(0, m_chosenColumn())].cells;
    const QString name = chosen->name();
    const bool isCut = name == prepared.target && !session.spec().roles.repairs.cuts.empty();
    const bool isNumber = !session.spec().source.table->columns[std::max(0, m_chosenColumn())]->isCategorical() ||
                          !chosen->isCategorical();
    addAction(literalCaption(fill(tr("Cut %1 into classes to predict…"), name)), this, [this, &session, name] {
        askForCuts(parentWidget(), session, name);
    })->setEnabled(isCut || (isNumber && !chosen->type().isDate));
    addAction(tr("Merge, rename or leave out classes…"), this, [this, &session] {
        askForClasses(parentWidget(), session);
    })->setEnabled(!prepared.classes.isEmpty());
    addAction(tr("Filter rows by a condition…"), this,
              [this, &session, name] { askForCondition(parentWidget(), session, name); });
    offerSelection();
    addSeparator();
    addAction(tr("Reload the file, keeping the settings"), this, [this] {
        m_document.reread(m_document.session().spec().source.options);
    })->setEnabled(!session.spec().source.path.isEmpty());
    addSeparator();
    offerRemovals();
}

void RepairMenu::offerSelection()
{
    Session& session = m_document.session();
    const std::shared_ptr<const Selection> selection = session.view().selection;
    const std::vector<int>& tableRows = session.prepared().tableRows;
    for (const bool dropsSelected : {true, false}) {
        std::vector<int> lines;
        for (int row = 0; row < std::min(std::ssize(tableRows), std::ssize(selection->rows)); ++row) {
            if (selection->has(row) == dropsSelected)
                lines.push_back(session.spec().source.table->lines[tableRows[row]]);
        }
        const auto drop = [lines](Repairs& repairs) {
            repairs.droppedLines.insert(repairs.droppedLines.end(), lines.begin(), lines.end());
            std::ranges::sort(repairs.droppedLines);
        };
        addRepair(dropsSelected ? tr("Leave out the selected rows") : tr("Use only the selected rows"), drop)
            ->setEnabled(!lines.empty() && lines.size() < tableRows.size());
    }
}

void RepairMenu::offerRemovals()
{
    const Repairs& made = m_document.session().spec().roles.repairs;
    for (const QString& condition : made.conditions)
        addRepair(fill(tr("Remove the filter %1"), condition),
                  [condition](Repairs& repairs) { repairs.conditions.removeAll(condition); });
    if (!made.droppedLines.empty())
        addRepair(counted(std::ssize(made.droppedLines), tr("Bring back %1 row"), tr("Bring back %1 rows")),
                  [](Repairs& repairs) { repairs.droppedLines.clear(); });
    if (made != Repairs())
        addRepair(tr("Remove all repairs"), [](Repairs& repairs) { repairs = {}; });
}

} // namespace cawpe
