#pragma once

class QString;
class QWidget;

namespace cawpe {

class StudySession;

/// Writes what `cawpe study report` does, behind a dialog that can stop it. Needs an analysis.
void exportStudyReport(StudySession& session, const QString& folder, QWidget* parent);

} // namespace cawpe
