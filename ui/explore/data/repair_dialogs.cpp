#include "ui/explore/data/repair_dialogs.h"

#include "core/data/conversion.h"
#include "core/data/guesses/column_roles.h"
#include "core/data/guesses/target.h"
#include "core/support/text.h"
#include "ui/explore/session/session.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layout.h"

#include <QComboBox>
#include <QDialog>
#include <QHeaderView>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>
#include <QTableWidget>

namespace cawpe {
namespace {

constexpr int DialogWidth = 420;
constexpr int MostEvenClasses = 10;
constexpr int MostValuesOffered = 200;

/// What a repair dialog shows, and how it changes the roles. An InputError from `repair` is shown, and keeps it open.
struct RepairForm {
    QString title;
    QString help;
    QLayout* fields;
    std::function<void(Roles&)> repair;
};

void openForm(QWidget* parent, Session& session, const RepairForm& form)
{
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(form.title);
    dialog->setMinimumWidth(DialogWidth);
    QPushButton* apply = button(tr("Apply"), {}, "primary");
    apply->setDefault(true);
    QLayout* buttons = row({Stretch(), button(tr("Cancel"), [dialog] { dialog->reject(); }), apply});
    QLabel* problem = wrappedLabel({}, "bad");
    dialog->setLayout(column({wrappedLabel(form.help), {form.fields, 1}, problem, buttons}, CardGap, {18, 16, 18, 14}));
    QObject::connect(apply, &QPushButton::clicked, dialog, [=, &session, repair = form.repair] {
        Roles roles = session.spec().roles;
        try {
            repair(roles);
        } catch (const InputError& error) {
            return problem->setText(error.message());
        }
        session.setRoles(roles);
        dialog->accept();
    });
    dialog->open();
}

/// A column before any repair. The target's prepared cells have had theirs.
ColumnPtr unrepaired(const Session& session, const QString& name)
{
    const Table& table = *session.spec().source.table;
    const int index = columnNamed(table, name);
    return name == session.prepared().target ? targetCells(table, index) : session.prepared().columns[index].cells;
}

} // namespace

void askForCuts(QWidget* parent, Session& session, const QString& name)
{
    const ColumnPtr cells = asNumeric(unrepaired(session, name));
    const std::vector<double> present =
        name == session.prepared().target ? session.spec().roles.repairs.cuts : std::vector<double>();
    auto* cuts = new QLineEdit(cutsText(present.empty() ? evenCuts(*cells, 2) : present));
    cuts->setAccessibleName(tr("Cuts"));
    auto* count = new QSpinBox;
    count->setAccessibleName(tr("Classes of equal size"));
    count->setRange(2, MostEvenClasses);
    count->setValue(int(present.size()) + 1);
    QObject::connect(count, &QSpinBox::valueChanged, cuts,
                     [=](int classes) { cuts->setText(cutsText(evenCuts(*cells, classes))); });
    const NumberRange range = rangeOf(*cells);
    openForm(parent, session,
             {.title = tr("Cut into classes"),
              .help = fill(tr("%1 runs from %2 to %3. Each cut begins a class. Put commas between the cuts."), name,
                           range.low, range.high),
              .fields = row({label(tr("Cuts")), {cuts, 1}, label(tr("Equal classes")), count}),
              .repair = [=](Roles& roles) {
                  roles = withRole(roles, name, Role::Target);
                  roles.repairs = {.cuts = cutsFromText(cuts->text()),
                                   .conditions = roles.repairs.conditions,
                                   .droppedLines = roles.repairs.droppedLines};
              }});
}

void askForClasses(QWidget* parent, Session& session)
{
    enum Field { Old, Count, New };
    const Repairs& repairs = session.spec().roles.repairs;
    const QString target = session.prepared().target;
    const ColumnPtr cells = asCategorical(repairedTarget(unrepaired(session, target), {.cuts = repairs.cuts}));
    const std::vector<ValueCount> classes = tally(*cells, MostClasses).value_or(std::vector<ValueCount>());
    auto* table = new QTableWidget(int(classes.size()), New + 1);
    table->setAccessibleName(tr("Classes"));
    table->setHorizontalHeaderLabels({tr("Class"), tr("Rows"), tr("New name")});
    table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    table->horizontalHeader()->setStretchLastSection(true);
    table->verticalHeader()->hide();
    table->setShowGrid(false);
    table->setEditTriggers(QAbstractItemView::AllEditTriggers);
    for (int index = 0; index < table->rowCount(); ++index) {
        const QString name = cells->textOf(classes[index].value);
        const QString newName = repairs.classNames.value(name, name);
        table->setItem(index, Old, new QTableWidgetItem(name));
        table->setItem(index, Count, new QTableWidgetItem(groupedNumber(classes[index].count)));
        table->setItem(index, New, new QTableWidgetItem(newName));
        table->item(index, Old)->setFlags(Qt::ItemIsEnabled | Qt::ItemIsUserCheckable);
        table->item(index, Old)->setCheckState(repairs.droppedClasses.contains(newName) ? Qt::Unchecked : Qt::Checked);
        table->item(index, Count)->setFlags(Qt::ItemIsEnabled);
    }
    table->resizeColumnToContents(Old);
    const auto repair = [=](Roles& roles) {
        table->setCurrentItem(nullptr); // Takes a name that is still being typed.
        roles.target = target;
        roles.repairs.classNames.clear();
        roles.repairs.droppedClasses.clear();
        QStringList kept;
        for (int index = 0; index < table->rowCount(); ++index) {
            const QString name = table->item(index, Old)->text();
            const QString newName = table->item(index, New)->text().trimmed();
            if (table->item(index, Old)->checkState() == Qt::Unchecked) {
                roles.repairs.droppedClasses << name;
                continue;
            }
            kept << (newName.isEmpty() ? name : newName);
            if (kept.last() != name)
                roles.repairs.classNames[name] = newName;
        }
        kept.removeDuplicates();
        if (kept.size() < 2)
            throw InputError(tr("At least two classes must be left."));
        for (const QString& name : std::as_const(roles.repairs.droppedClasses)) {
            if (kept.contains(name))
                throw InputError(fill(tr("%1 is left out, so no other class can take its name."), name));
        }
    };
    openForm(parent, session,
             {.title = tr("Classes"),
              .help = tr("Untick a class to leave its rows out. Give classes the same new name to merge them."),
              .fields = row({table}),
              .repair = repair});
}

void askForCondition(QWidget* parent, Session& session, const QString& name)
{
    QStringList names;
    std::vector<ColumnPtr> columns;
    for (const PreparedColumn& prepared : session.prepared().columns) {
        names << prepared.cells->name();
        columns.push_back(prepared.role == Role::Target ? unrepaired(session, names.last()) : prepared.cells);
    }
    auto* value = new QComboBox;
    value->setAccessibleName(tr("Value"));
    value->setEditable(true);
    value->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    const auto offerValues = [=](int index) {
        setItems(value, columns[index]->categories().mid(0, MostValuesOffered), 0);
    };
    QComboBox* which = comboBox(tr("Column"), names, offerValues);
    which->setCurrentIndex(std::max(0, int(names.indexOf(name))));
    offerValues(which->currentIndex());
    QComboBox* comparison = comboBox(tr("Comparison"), {"=", "!=", "<", "<=", ">", ">="}, [](int) {});
    comparison->setMinimumContentsLength(3);
    openForm(parent, session,
             {.title = tr("Filter rows"),
              .help = tr("Use only the rows that meet this. An empty value means a blank cell, and | stands between "
                         "values of which any will do."),
              .fields = row({{which, 1}, comparison, {value, 1}}),
              .repair = [=](Roles& roles) {
                  const Condition condition{.column = which->currentText(),
                                            .comparison = comparison->currentText(),
                                            .value = value->currentText().trimmed()};
                  if (std::ranges::count(condition.holdsFor(columns[which->currentIndex()]), true) == 0)
                      throw InputError(tr("No row meets this."));
                  roles.repairs.conditions << condition.toText();
              }});
}

} // namespace cawpe
