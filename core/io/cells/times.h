#pragma once

#include <QString>

#include <optional>

namespace cawpe {

/// A clock time or a duration.
struct TimeReading {
    enum class Form {
        Plain,
        Pair,    ///< 12:30, which may be hours and minutes or minutes and seconds. `seconds` takes the former.
        OneUnit, ///< 45m, which may be no time at all.
    };

    double seconds = 0;
    Form form = Form::Plain;
};

/// Reads 15:08, 15:08:09.5, 3:08 PM, 2 days 01:30:00, 1h 20min and PT1H20M.
std::optional<TimeReading> readTime(const QString& text);

} // namespace cawpe
