#pragma once

#include <QString>

#include <optional>

namespace cawpe {

/// A date as days since 1970-01-01 UTC, under both orders of day and month. NaN where an order gives no date.
struct DateReadings {
    double dayFirst;
    double monthFirst;
    /// True for 01/02/2024 and 31/01/2024, whose form does not settle the order.
    bool orderMatters;
    /// Where the order matters: the first two fields, the mark between them, and the year if it has two digits.
    int firstField = 0;
    int secondField = 0;
    QChar mark;
    int shortYear = -1;
};

/// Reads 2024-01-31, 2024/01/31, 31.01.2024, 31/1/24, 01-31-24, 31 Jan 2024, 31jan2024 and Jan 31, 2024, each with an
/// optional weekday, time and offset.
std::optional<DateReadings> readDate(const QString& text);
/// Reads a date by a pattern of Java's SimpleDateFormat, as ARFF declares them. An empty pattern means ISO 8601.
std::optional<double> readDate(const QString& text, const QString& javaPattern);

} // namespace cawpe
