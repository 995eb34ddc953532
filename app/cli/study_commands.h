#pragma once

#include "app/cli/command.h"
#include "core/study/running/study_status.h"

#include <future>

namespace cawpe {

/// `study run`, `plan`, `status`, `splits` and `report`.
std::vector<Command> studyCommands();

/// Adds the options that studyFrom() reads.
QList<QCommandLineOption> withStudyOptions(const QList<QCommandLineOption>& own);
/// The study that the operand names, a file or a bundled one, with the options' overrides.
Study studyFrom(const Arguments& arguments);

/// Does `work` on another thread, and meanwhile keeps the line of progress up to date.
template <typename Work>
auto whileShowing(const std::function<QString()>& status, Work work)
{
    auto result = std::async(std::launch::async, std::move(work));
    while (result.wait_for(std::chrono::milliseconds(500)) != std::future_status::ready)
        showProgress(status());
    showProgress({});
    return result.get();
}

} // namespace cawpe
