#include "ui/shell/help_window.h"

#include "core/support/files.h"
#include "core/support/text.h"
#include "core/support/version.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/theme.h"

#include <QDialog>
#include <QDir>
#include <QListWidget>
#include <QMessageBox>
#include <QTextBrowser>
#include <QTextTable>

namespace cawpe {
namespace {

constexpr int PageWidth = 780;

/// Qt sets Markdown tightly and gives it no style sheet.
void loosen(QTextDocument& document, const QColor& rule)
{
    QTextCursor edit(&document);
    edit.beginEditBlock();
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        QTextCursor cursor(block);
        QTextBlockFormat format = block.blockFormat();
        const bool tight = cursor.currentTable() || format.hasProperty(QTextFormat::BlockCodeFence);
        format.setTopMargin(format.headingLevel() > 1 ? 20 : tight ? 0 : 8);
        format.setBottomMargin(tight ? 0 : 8);
        cursor.setBlockFormat(format);
    }
    for (QTextFrame* frame : document.rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorderCollapse(true);
            format.setBorderBrush(rule);
            format.setCellPadding(5);
            table->setFormat(format);
        }
    }
    edit.endEditBlock();
}

class ManualPage : public QTextBrowser {
    void doSetSource(const QUrl& name, QTextDocument::ResourceType type) override
    {
        QTextBrowser::doSetSource(name, type);
        loosen(*document(), screenStyle().gridColour());
    }

    /// Screenshots are wider than the page.
    QVariant loadResource(int type, const QUrl& name) override
    {
        const QVariant resource = QTextBrowser::loadResource(type, name);
        if (type != QTextDocument::ImageResource)
            return resource;
        QImage image = QImage::fromData(resource.toByteArray());
        if (image.width() > PageWidth) {
            image = image.scaledToWidth(qRound(PageWidth * devicePixelRatio()), Qt::SmoothTransformation);
            image.setDevicePixelRatio(devicePixelRatio());
        }
        return image;
    }
};

/// Each part of the manual with its pages, in the order of reading. The last part takes the pages that none names.
std::vector<std::pair<QString, QStringList>> manualParts()
{
    std::vector<std::pair<QString, QStringList>> parts{
        {tr("START HERE"), {"tour.md"}},
        {tr("HOW TO"),
         {"how-to-rare-classes.md", "how-to-repeated-subjects.md", "how-to-list.md", "how-to-figure.md",
          "how-to-class.md"}},
        {tr("REFERENCE"),
         {"data-files.md", "splits.md", "goals.md", "explanations.md", "learners.md", "combiners.md", "predict.md",
          "export.md", "lessons.md", "studies.md", "time-series.md", "command.md"}}};
    QStringList others = QDir(":/docs").entryList({"*.md"}, QDir::Files, QDir::Name);
    for (const auto& part : parts)
        others.removeIf([&part](const QString& file) { return part.second.contains(file); });
    parts.emplace_back(tr("BACKGROUND"), others);
    return parts;
}

/// Returns the file of each row, which is empty for a heading.
QStringList listTopics(QListWidget& topics)
{
    QStringList files;
    for (const auto& [heading, pages] : manualParts()) {
        auto* item = new QListWidgetItem(heading, &topics);
        item->setFlags(Qt::NoItemFlags);
        for (const QString& file : pages)
            topics.addItem("  " + QString::fromUtf8(readWholeFile(":/docs/" + file)).section('\n', 0, 0).mid(2));
        files << QString() << pages;
    }
    return files;
}

} // namespace

void showManual(QWidget* parent)
{
    auto* topics = new QListWidget;
    auto* page = new ManualPage;
    const QStringList files = listTopics(*topics);
    topics->setAccessibleName(tr("Topics"));
    topics->setFixedWidth(250);
    topics->setSpacing(2);
    page->setOpenExternalLinks(true);
    page->document()->setDocumentMargin(20);
    QObject::connect(topics, &QListWidget::currentRowChanged, page, [page, files](int index) {
        if (index >= 0 && page->source().fileName() != files[index])
            page->setSource(QUrl("qrc:/docs/" + files[index]));
    });
    QObject::connect(page, &QTextBrowser::sourceChanged, topics,
                     [topics, files](const QUrl& url) { topics->setCurrentRow(int(files.indexOf(url.fileName()))); });
    topics->setCurrentRow(1);
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Manual"));
    dialog->setLayout(row({topics, {page, 1}}, 1));
    dialog->resize(PageWidth + 310, 680);
    dialog->show();
}

void showAbout(QWidget* parent)
{
    QMessageBox::about(parent, tr("About CAWPE Workbench"),
                       fill(tr("CAWPE Workbench %1\n\nCAWPE is the work of James Large, Jason Lines and Anthony "
                               "Bagnall (2019).\n\nFree software under the GNU General Public License, version 3."),
                            version()));
}

} // namespace cawpe
