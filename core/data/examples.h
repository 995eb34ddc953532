#pragma once

#include <QString>

#include <vector>

namespace cawpe {

/// A bundled dataset.
struct Example {
    QString file;
    QString name;
    /// One line on what it shows.
    QString shows;
    QString credit;

    QString path() const { return ":/datasets/" + file; }
};

/// The window opens on the first.
const std::vector<Example>& examples();
/// Null if the path is not that of an example.
const Example* exampleAt(const QString& path);

} // namespace cawpe
