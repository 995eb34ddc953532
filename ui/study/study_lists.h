#pragma once

class QWidget;

namespace cawpe {

class StudySession;

// The lists of the study's editor. Each follows the session, and edits it.

QWidget* datasetList(StudySession& session);
/// One list of members for each ensemble, under a heading that adds ensembles.
QWidget* ensembleLists(StudySession& session);
/// The members that compete alone, and the imported ones.
QWidget* rivalList(StudySession& session);
QWidget* combinerList(StudySession& session);

} // namespace cawpe
