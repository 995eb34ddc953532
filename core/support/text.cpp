#include "core/support/text.h"

#include <QCoreApplication>
#include <QLocale>

#include <cmath>

namespace cawpe {

QString tr(const char* source)
{
    return QCoreApplication::translate("cawpe", source);
}

QString exactNumber(double value)
{
    if (std::abs(value) < 1e15 && value == std::trunc(value))
        return QString::number(qint64(value));
    return QString::number(value, 'g', QLocale::FloatingPointShortest);
}

QString roundedNumber(double value, int digits)
{
    if (std::abs(value) >= std::pow(10, digits - 1) && std::abs(value) < 1e12)
        return QString::number(value, 'f', 0);
    return QString::number(value, 'g', digits);
}

QString fixedNumber(double value, int decimals)
{
    if (std::isnan(value))
        return QStringLiteral("–");
    const QString text = QString::number(value, 'f', decimals);
    return text.toDouble() == 0 ? QString(text).remove('-') : text;
}

QString percent(double fraction, int decimals)
{
    return fixedNumber(100 * fraction, decimals) + (std::isnan(fraction) ? "" : "%");
}

QString signedPoints(double difference, int decimals)
{
    const QString size = fixedNumber(100 * std::abs(difference), decimals);
    if (size.toDouble() == 0)
        return size;
    return (difference > 0 ? QStringLiteral("+") : QStringLiteral("−")) + size;
}

QString groupedNumber(qint64 count)
{
    return QLocale(QLocale::English).toString(count);
}

QString counted(qint64 count, const QString& one, const QString& many)
{
    return fill(count == 1 ? one : many, groupedNumber(count));
}

QString rowsText(qint64 rows)
{
    return counted(rows, tr("%1 row"), tr("%1 rows"));
}

QString roughDuration(double seconds)
{
    if (seconds < 90)
        return fill(tr("%1 s"), std::max(1L, std::lround(seconds)));
    if (seconds < 90 * 60)
        return fill(tr("%1 min"), std::lround(seconds / 60));
    return fill(tr("%1 h"), groupedNumber(std::llround(seconds / 3600)));
}

QString listed(const QStringList& names, int most)
{
    if (names.size() > most)
        return fill(tr("%1 and %2 more"), names.first(most).join(", "), names.size() - most);
    if (names.size() < 2)
        return names.value(0);
    return fill(tr("%1 and %2"), names.first(names.size() - 1).join(", "), names.last());
}

} // namespace cawpe
