#include "ui/widgets/web_page_export.h"

#include "core/support/files.h"
#include "core/support/text.h"
#include "ui/charts/web_page_writer.h"
#include "ui/widgets/export_driver.h"
#include "ui/widgets/file_dialogs.h"

namespace cawpe {

void exportWebPage(const QString& name, const std::function<WebPage(const Progress&)>& build,
                   const std::function<void(const QString&)>& onFailure, JobPool& pool, QWidget* parent)
{
    const QString path = askFileToSave(parent, tr("Export a web page"), name + ".html", tr("Web pages (*.html)"));
    if (path.isEmpty())
        return;
    const auto page = std::make_shared<WebPage>();
    runExport(
        {.activity = tr("Writing the web page…"),
         .path = path,
         .build =
             [page, build](const Progress& progress) {
                 *page = build(progress);
                 return Report();
             },
         .draw = [page, path](const Report&,
                              const DrawingProgress& progress) { saveAtomically(path, webPageHtml(*page, progress)); },
         .onFailure = onFailure},
        pool, parent);
}

} // namespace cawpe
