#pragma once

#include "core/support/progress.h"
#include "ui/charts/report_writer.h"

class QWidget;

namespace cawpe {

class JobPool;

/// Something slow that leaves the window as a file or a folder.
struct Export {
    /// "Writing the report…"
    QString activity;
    QString path;
    /// Runs on a worker and may outlive the dialog, so it captures by value.
    std::function<Report(const Progress&)> build;
    /// Runs on the window's thread, the only one that can draw. None if there is nothing to draw.
    std::function<void(const Report&, const DrawingProgress&)> draw;
    /// Hears the cause of a failure.
    std::function<void(const QString&)> onFailure;
};

/// Carries it out behind a dialog that can stop it, and announces the path when it is written.
void runExport(const Export& task, JobPool& pool, QWidget* parent);

} // namespace cawpe
