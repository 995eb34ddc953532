#include "core/io/cells/times.h"

#include <QRegularExpression>

#include <array>

namespace cawpe {
namespace {

constexpr int LongestTime = 40;
constexpr std::array SecondsIn{86400.0, 3600.0, 60.0, 1.0};

std::optional<TimeReading> withColons(const QString& text)
{
    static const QRegularExpression form(
        R"(^(-?)(?:(\d{1,6}) days?,? )?(\d{1,5}):([0-5]\d)(?::([0-5]\d))?([.,]\d+)? ?(?:([ap])\.?m\.?)?$)",
        QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = form.match(text);
    if (!match.hasMatch())
        return std::nullopt;
    const auto number = [&](int group) { return match.captured(group).replace(',', '.').toDouble(); };
    const auto has = [&](int group) { return match.capturedLength(group) > 0; };
    const double sign = has(1) ? -1 : 1;
    if (has(6) && !has(5)) // Only seconds have a fraction.
        return TimeReading{.seconds = sign * (60 * number(3) + number(4) + number(6))};
    const double hours = has(7) ? int(number(3)) % 12 + (match.captured(7).toLower() == "p" ? 12 : 0) : number(3);
    return TimeReading{.seconds =
                           sign * (SecondsIn[0] * number(2) + 3600 * hours + 60 * number(4) + number(5) + number(6)),
                       .form = has(2) || has(5) || has(7) ? TimeReading::Form::Plain : TimeReading::Form::Pair};
}

std::optional<TimeReading> withUnits(const QString& text)
{
    static const QRegularExpression form(
        R"(^P?(?:(\d{1,6}) ?d(?:ays?)?,? ?)?T?(?:(\d{1,6}) ?h(?:rs?|ours?)?,? ?)?)"
        R"((?:(\d{1,6}) ?m(?:ins?|inutes?)?,? ?)?(?:(\d{1,6}(?:\.\d+)?) ?s(?:ecs?|econds?)?)?$)",
        QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = form.match(text);
    double seconds = 0;
    int units = 0;
    for (int unit = 0; unit < std::ssize(SecondsIn); ++unit) {
        seconds += SecondsIn[unit] * match.capturedView(unit + 1).toDouble();
        units += match.capturedLength(unit + 1) > 0;
    }
    if (units == 0)
        return std::nullopt;
    const bool isPlain = units > 1 || text.startsWith("PT");
    return TimeReading{.seconds = seconds, .form = isPlain ? TimeReading::Form::Plain : TimeReading::Form::OneUnit};
}

} // namespace

std::optional<TimeReading> readTime(const QString& text)
{
    if (text.size() < 2 || text.size() > LongestTime || !(text[0].isDigit() || text[0] == '-' || text[0] == 'P'))
        return std::nullopt;
    return text.contains(':') ? withColons(text) : withUnits(text);
}

} // namespace cawpe
