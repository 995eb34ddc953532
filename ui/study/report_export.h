#pragma once

#include "core/study/analysis/score_table.h"

#include <functional>

class QWidget;

namespace cawpe {

class StudySession;

QString askReportFolder(QWidget* parent);
/// Writes what `cawpe study report` does, behind a dialog that can stop it. Needs an analysis.
void exportStudyReport(StudySession& session, const QString& folder, QWidget* parent);
/// The same for `cawpe compare --out`. `scores` is called on a worker.
void exportTableReport(const std::function<ScoreTable()>& scores, const QString& control, StudySession& session,
                       const QString& folder, QWidget* parent);

} // namespace cawpe
