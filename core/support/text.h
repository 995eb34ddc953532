#pragma once

#include <QString>
#include <QStringList>

#include <type_traits>

namespace cawpe {

/// Translates text outside a QObject.
QString tr(const char* source);

/// The shortest text that reads back as `value`, whatever the locale. Infinity is "inf".
QString exactNumber(double value);
/// Up to `digits` significant digits, for people.
QString roundedNumber(double value, int digits = 4);
/// These three give a dash for NaN.
QString fixedNumber(double value, int decimals);
QString percent(double fraction, int decimals = 1);
/// A difference of two fractions in percentage points, with its sign: "+1.2".
QString signedPoints(double difference, int decimals = 1);
/// "12,345".
QString groupedNumber(qint64 count);
/// "1 class", "12,345 classes". Both forms hold %1.
QString counted(qint64 count, const QString& one, const QString& many);
/// "1 row", "12,345 rows".
QString rowsText(qint64 rows);
/// "40 s", "3 min", "2 h".
QString roughDuration(double seconds);
/// "a, b and c", or "a, b and 7 more" past `most` names.
QString listed(const QStringList& names, int most = 6);

template <typename T>
QString asText(const T& value)
{
    if constexpr (std::is_floating_point_v<T>)
        return roundedNumber(value);
    else if constexpr (std::is_integral_v<T>)
        return QString::number(value);
    else
        return QString(value);
}

/// Fills %1, %2, ... in one pass. Chained QString::arg calls would expand a "%2" inside a user's text.
template <typename... Values>
QString fill(const QString& pattern, const Values&... values)
{
    return pattern.arg(asText(values)...);
}

} // namespace cawpe
