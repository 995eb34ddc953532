#include "ui/widgets/export_driver.h"

#include "core/support/text.h"
#include "ui/jobs/job_runner.h"
#include "ui/widgets/announce.h"

#include <QProgressDialog>

namespace cawpe {

void runExport(const Export& task, JobPool& pool, QWidget* parent)
{
    constexpr int Steps = 1000;
    QProgressDialog dialog(task.activity, tr("Stop"), 0, 0, parent);
    dialog.setWindowModality(Qt::WindowModal);
    const auto fail = [&](const std::exception_ptr& failure) {
        if (!dialog.wasCanceled())
            task.onFailure(describe(failure));
        dialog.accept();
    };
    // A modal dialog's setValue() keeps the window alive. The bar is never filled, which would close the dialog.
    const auto showProgress = [&dialog](double share) {
        dialog.setMaximum(Steps + 1);
        dialog.setValue(int(share * Steps));
        if (dialog.wasCanceled())
            throw Cancelled();
    };
    const auto draw = [&](const Report& report) {
        try {
            if (task.draw)
                task.draw(report, showProgress);
            dialog.accept();
            announceSaved(parent, task.path);
        } catch (...) {
            fail(std::current_exception());
        }
    };
    JobRunner runner(pool);
    runner.start(Priority::Interactive, task.build, draw, fail);
    dialog.exec();
}

} // namespace cawpe
