#pragma once

#include <QWidget>

namespace cawpe {

class StudySession;

/// The controls for what a study file holds. They rest while the study runs.
class StudyEditor : public QWidget {
public:
    explicit StudyEditor(StudySession& session);
};

} // namespace cawpe
