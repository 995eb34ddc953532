#pragma once

#include <QString>

namespace cawpe {

/// What is held out together, as the user asks for it or as it was found in the data.
struct SplitChoice {
    enum class Kind {
        Auto,
        Random, ///< Every row alone. As a finding, it also covers copies that were kept together.
        Group,
        Time,
    };

    Kind kind = Kind::Auto;
    /// Of subjects or of times. Time without a column means the table's date, or else the order of its rows.
    QString column;

    /// Reads auto, random, group:COLUMN, time or time:COLUMN. Throws InputError.
    static SplitChoice fromText(const QString& text);
    QString toText() const;
    bool operator==(const SplitChoice&) const = default;
};

} // namespace cawpe
