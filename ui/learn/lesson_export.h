#pragma once

#include <QString>

#include <functional>

class QPushButton;

namespace cawpe {
class JobPool;
} // namespace cawpe

namespace cawpe::lessons {

class LessonSession;

/// A menu button that writes the open lesson as a web page or a handout.
QPushButton* exportButton(const LessonSession& session, JobPool& pool,
                          const std::function<void(const QString&)>& onFailure);

} // namespace cawpe::lessons
