#pragma once

#include "ui/study/study_session.h"

#include <QWidget>

namespace cawpe {

/// The grid of jobs, and below it the failures.
class ProgressPage : public QWidget {
    Q_OBJECT
public:
    explicit ProgressPage(StudySession& session);

signals:
    void datasetClicked(const QString& name);
};

} // namespace cawpe
