#include "ui/widgets/encoding_dialog.h"

#include "core/support/text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layout.h"

#include <QDialog>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>

namespace cawpe {

void askEncoding(QWidget* parent, const EncodingError& error, const std::function<void(const QString&)>& onChosen)
{
    const std::vector<EncodingChoice> choices = commonEncodings();
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Choose the file's encoding"));
    auto* list = new QListWidget;
    list->setAccessibleName(tr("Encodings"));
    for (const EncodingChoice& choice : choices)
        list->addItem(fill("%1 (%2)", choice.usedFor, choice.name));
    list->setSpacing(1);
    list->setFixedWidth(list->sizeHintForColumn(0) + 24);
    auto* preview = new QPlainTextEdit;
    preview->setObjectName("preview");
    preview->setAccessibleName(tr("Preview"));
    preview->setReadOnly(true);
    preview->setTabChangesFocus(true);
    preview->setLineWrapMode(QPlainTextEdit::NoWrap);
    QPushButton* accept = button(
        tr("Read with this encoding"), [dialog] { dialog->accept(); }, "primary");
    accept->setDefault(true);
    dialog->setLayout(
        column({wrappedLabel(tr("The file is not Unicode. Choose the encoding in which these lines of it look right.")),
                {row({list, {preview, 1}}, CardGap), 1},
                row({Stretch(), button(tr("Cancel"), [dialog] { dialog->reject(); }), accept})},
               CardGap, {18, 16, 18, 14}));
    QObject::connect(list, &QListWidget::currentRowChanged, preview,
                     [=](int index) { preview->setPlainText(error.preview(choices[std::max(index, 0)].name)); });
    QObject::connect(list, &QListWidget::itemDoubleClicked, dialog, &QDialog::accept);
    QObject::connect(dialog, &QDialog::accepted, dialog,
                     [=] { onChosen(choices[std::max(list->currentRow(), 0)].name); });
    list->setCurrentRow(0);
    dialog->resize(820, 440);
    dialog->open();
}

} // namespace cawpe
