#include "core/io/dates.h"

#include <QDateTime>
#include <QLocale>
#include <QRegularExpression>

#include <cmath>

namespace cawpe {
namespace {

constexpr double SecondsInDay = 86400;

int monthNamed(const QString& name)
{
    for (int month = 1; month <= 12; ++month) {
        if (QLocale::c().monthName(month).startsWith(name, Qt::CaseInsensitive))
            return month;
    }
    return 0;
}

double daysOf(int year, int month, int day)
{
    const QDate date(year, month, day);
    return date.isValid() ? double(QDate(1970, 1, 1).daysTo(date)) : NAN;
}

int yearOf(const QString& digits)
{
    const int year = digits.toInt();
    return digits.size() == 4 ? year : year + (year < 69 ? 2000 : 1900); // The POSIX rule.
}

double timeOfDay(const QRegularExpressionMatch& match)
{
    int hour = match.capturedView(u"hour").toInt();
    if (const QString half = match.captured(u"half").toLower(); !half.isEmpty())
        hour = hour % 12 + (half == "pm" ? 12 : 0);
    const int offset = (match.capturedView(u"sign") == u"-" ? -1 : 1) *
                       (60 * match.capturedView(u"hours").toInt() + match.capturedView(u"minutes").toInt());
    const int minutes = 60 * hour + match.capturedView(u"minute").toInt() - offset;
    return (60 * minutes + match.capturedView(u"second").toDouble()) / SecondsInDay;
}

bool couldBeDate(const QString& text)
{
    const auto digits = std::ranges::count_if(text, [](QChar letter) { return letter.isDigit(); });
    return text.size() >= 6 && text.size() <= 45 && digits >= 3;
}

} // namespace

std::optional<DateReadings> readDate(const QString& text)
{
    if (!couldBeDate(text))
        return std::nullopt;
    static const QRegularExpression form(
        R"(^(\d{4}|\d\d?|[a-z]{3,9})([-/. ])(\d\d?|[a-z]{3,9}),?\2(\d{4}|\d\d?))"
        R"((?:(?:T|,? +)(?<hour>\d\d?):(?<minute>\d\d)(?::(?<second>\d\d(?:\.\d+)?))? ?(?<half>[ap]m)?)"
        R"( ?(?:Z|UTC|GMT|(?<sign>[-+])(?<hours>\d\d):?(?<minutes>\d\d)?)?)?$)",
        QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = form.match(text);
    if (!match.hasMatch())
        return std::nullopt;
    const QString first = match.captured(1);
    const QString second = match.captured(3);
    const QString third = match.captured(4);
    const QChar mark = match.capturedView(2).front();
    const int middleMonth = second[0].isLetter() ? monthNamed(second) : second.toInt();
    DateReadings days{NAN, NAN, false};
    if (first[0].isLetter()) {
        days.dayFirst = daysOf(yearOf(third), monthNamed(first), second.toInt());
    } else if (first.size() == 4) {
        days.dayFirst = daysOf(first.toInt(), middleMonth, third.toInt());
    } else if (second[0].isLetter() || (mark == '.' && third.size() == 4)) {
        days.dayFirst = daysOf(yearOf(third), middleMonth, first.toInt());
    } else if (mark != ' ' && (third.size() == 4 || (mark == '/' && third.size() == 2))) {
        days = {daysOf(yearOf(third), middleMonth, first.toInt()), daysOf(yearOf(third), first.toInt(), middleMonth),
                true};
    }
    if (!days.orderMatters)
        days.monthFirst = days.dayFirst;
    if (std::isnan(days.dayFirst) && std::isnan(days.monthFirst))
        return std::nullopt;
    const double time = timeOfDay(match);
    return DateReadings{days.dayFirst + time, days.monthFirst + time, days.orderMatters};
}

std::optional<double> readDate(const QString& text, const QString& javaPattern)
{
    if (javaPattern.isEmpty() || javaPattern.startsWith("yyyy-MM-dd")) {
        if (const auto days = readDate(text))
            return days->dayFirst;
    }
    // The odd parts lie between quotes, and are literal.
    static const QRegularExpression zone("[zZX]+");
    QStringList parts = javaPattern.split('\'');
    bool hasZone = false;
    for (int i = 0; i < parts.size(); i += 2) {
        hasZone |= parts[i].contains(zone);
        parts[i].replace(zone, "t").replace('S', 'z').replace('E', 'd').replace("a", "AP");
    }
    const QString pattern = parts.join('\'');
    const QDateTime moment =
        hasZone ? QDateTime::fromString(text, pattern) : QDateTime::fromString(text + " UTC", pattern + " t");
    if (!moment.isValid())
        return std::nullopt;
    return double(moment.toMSecsSinceEpoch()) / (1000 * SecondsInDay);
}

} // namespace cawpe
