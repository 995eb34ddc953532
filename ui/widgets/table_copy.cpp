#include "ui/widgets/table_copy.h"

#include "core/support/text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layout.h"

#include <QCheckBox>
#include <QClipboard>
#include <QDialog>
#include <QGuiApplication>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>
#include <QToolButton>

namespace cawpe {
namespace {

QCheckBox* choiceBox(const QString& caption, bool isChecked, QWidget* parent, bool applies)
{
    auto* box = new QCheckBox(caption, parent);
    box->setChecked(isChecked);
    box->setHidden(!applies);
    return box;
}

void askTableChoices(const TextTable& table, const std::shared_ptr<TableChoices>& choices, QWidget* parent)
{
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Choose what is copied"));
    auto* list = new QListWidget;
    list->setAccessibleName(tr("Columns"));
    list->setSpacing(3);
    for (const QString& name : table.header.mid(1))
        (new QListWidgetItem(name, list))->setCheckState(choices->leftOut.contains(name) ? Qt::Unchecked : Qt::Checked);
    QCheckBox* spread = choiceBox(tr("Mean ± standard deviation, in Markdown and LaTeX"), choices->showsSpread, dialog,
                                  table.hasSpread());
    QCheckBox* best = choiceBox(tr("The best in bold"), choices->showsBest, dialog, table.hasBest());
    QPushButton* accept = button(
        tr("Done"), [dialog] { dialog->accept(); }, "primary");
    accept->setDefault(true);
    dialog->setLayout(column({label(tr("Columns"), "heading"),
                              {list, 1},
                              spread,
                              best,
                              row({Stretch(), button(tr("Cancel"), [dialog] { dialog->reject(); }), accept})},
                             CardGap, {18, 16, 18, 14}));
    QObject::connect(dialog, &QDialog::accepted, dialog, [=] {
        *choices = {.showsSpread = spread->isChecked(), .showsBest = best->isChecked()};
        for (int i = 0; i < list->count(); ++i) {
            if (list->item(i)->checkState() == Qt::Unchecked)
                choices->leftOut << list->item(i)->text();
        }
    });
    list->setFocus();
    dialog->resize(380, 400);
    dialog->open();
}

} // namespace

QWidget* copyTableButton(const std::function<TextTable()>& table)
{
    QToolButton* button = iconButton("copy", tr("Copy this table"));
    auto* menu = new QMenu(button);
    const auto choices = std::make_shared<TableChoices>();
    for (const auto& [caption, write] : {std::pair{tr("Copy as CSV"), &TextTable::toCsv},
                                         {tr("Copy as Markdown"), &TextTable::toMarkdown},
                                         {tr("Copy as LaTeX"), &TextTable::toLatex}})
        menu->addAction(caption, button, [table, choices, write = write] {
            QGuiApplication::clipboard()->setText((table().with(*choices).*write)());
        });
    menu->addSeparator();
    menu->addAction(tr("Choose what is copied…"), button, [=] { askTableChoices(table(), choices, button->window()); });
    button->setMenu(menu);
    return button;
}

} // namespace cawpe
