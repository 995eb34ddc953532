#include "core/io/cells/dates.h"

#include <QDateTime>
#include <QLocale>
#include <QMap>
#include <QRegularExpression>

#include <cmath>

#include "core/data/column.h"

namespace cawpe {
namespace {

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

/// The day that three fields give, which `mark` separates.
DateReadings daysOf(const QString& first, const QString& second, const QString& third, QChar mark)
{
    const int middleMonth = second[0].isLetter() ? monthNamed(second) : second.toInt();
    const auto settled = [](double days) { return DateReadings{days, days, false}; };
    if (first[0].isLetter())
        return settled(daysOf(yearOf(third), monthNamed(first), second.toInt()));
    if (first.size() == 4)
        return settled(daysOf(first.toInt(), middleMonth, third.toInt()));
    // Shorter fields between points or hyphens are more often versions and codes.
    const bool isPadded = first.size() == 2 && second.size() == 2 && third.size() == 2;
    if (second[0].isLetter() || (mark == '.' && (third.size() == 4 || isPadded)))
        return settled(daysOf(yearOf(third), middleMonth, first.toInt()));
    if (mark == ' ' || !(third.size() == 4 || isPadded || (mark == '/' && third.size() == 2)))
        return settled(NAN);
    return {.dayFirst = daysOf(yearOf(third), middleMonth, first.toInt()),
            .monthFirst = daysOf(yearOf(third), first.toInt(), middleMonth),
            .orderMatters = true,
            .firstField = first.toInt(),
            .secondField = middleMonth,
            .mark = mark,
            .shortYear = third.size() == 2 ? third.toInt() : -1};
}

/// Reads a date field by field, as Java's SimpleDateFormat does.
class PatternReader {
public:
    explicit PatternReader(QStringView text) : m_rest(text) {}

    /// `letter` stands `count` times in the pattern. A number has exactly that width only if another field follows.
    bool readField(QChar letter, int count, bool abuts)
    {
        if (QStringView(u"zZX").contains(letter))
            return readZone();
        if (letter == 'E' || letter == 'a' || (letter == 'M' && count > 2)) {
            const QString word = take(m_rest.size(), [](QChar next) { return next.isLetter(); }).toString();
            m_fields[letter] = letter == 'M' ? monthNamed(word) : word.compare("PM", Qt::CaseInsensitive) == 0;
            return !word.isEmpty();
        }
        const QStringView digits = take(abuts ? count : LongestNumber, [](QChar next) { return next.isDigit(); });
        m_fields[letter] = digits.toInt();
        if (letter == 'y' && count <= 2 && digits.size() == 2)
            m_fields[letter] = FirstShortYear + (digits.toInt() + 100 - FirstShortYear % 100) % 100;
        return !digits.isEmpty() && QStringView(u"yMdDHkKhmsS").contains(letter);
    }

    bool readLiteral(QChar letter)
    {
        return take(1, [letter](QChar next) { return next == letter; }).size() == 1;
    }

    std::optional<double> days() const
    {
        const auto field = [this](char letter, int absent = 0) { return m_fields.value(QChar(letter), absent); };
        const double day = daysOf(field('y', 1970), field('M', 1), field('d', 1)) + field('D', 1) - 1;
        const int hour = field('H') + field('k') % 24 + (field('h') + field('K')) % 12 + 12 * field('a');
        if (std::isnan(day) || hour > 23 || field('m') > 59 || field('s') > 59 || !m_rest.isEmpty())
            return std::nullopt;
        return day + (60.0 * (60 * hour + field('m') - field('Z')) + field('s') + field('S') / 1000.0) / SecondsInDay;
    }

private:
    static constexpr int LongestNumber = 6;
    /// Weka's century starts 80 years before the day on which it runs. A fixed one reads a file the same every year.
    static constexpr int FirstShortYear = 1946;

    QStringView take(qsizetype most, auto belongs)
    {
        const QStringView start = m_rest.left(most);
        const QStringView taken = start.first(std::ranges::find_if_not(start, belongs) - start.begin());
        m_rest = m_rest.sliced(taken.size());
        return taken;
    }

    bool readZone()
    {
        static const QRegularExpression form(R"(^(?:Z|UTC|GMT)?(?:([-+])(\d\d?):?(\d\d)?)?)");
        const QString rest = m_rest.toString();
        const QRegularExpressionMatch match = form.match(rest);
        m_fields['Z'] =
            (match.captured(1) == "-" ? -1 : 1) * (60 * match.captured(2).toInt() + match.captured(3).toInt());
        m_rest = m_rest.sliced(match.capturedLength());
        return match.capturedLength() > 0;
    }

    QStringView m_rest;
    QMap<QChar, int> m_fields;
};

} // namespace

std::optional<DateReadings> readDate(const QString& text)
{
    if (!couldBeDate(text))
        return std::nullopt;
    // Stata and SAS write nothing around the name of the month, and SAS a colon before the time.
    static const QRegularExpression form(
        R"(^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? )?)"
        R"((?|(\d{4}|\d\d?|[a-z]{3,9})([-/. ])(\d\d?|[a-z]{3,9}),?\2|(\d\d?)()([a-z]{3}))(\d{4}|\d\d?))"
        R"((?:(?:[T:]|,? +)(?<hour>\d\d?):(?<minute>\d\d)(?::(?<second>\d\d(?:\.\d+)?))? ?(?<half>[ap]m)?)"
        R"( ?(?:Z|UTC|GMT|(?<sign>[-+])(?<hours>\d\d):?(?<minutes>\d\d)?)?)?$)",
        QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = form.match(text);
    if (!match.hasMatch())
        return std::nullopt;
    DateReadings days =
        daysOf(match.captured(1), match.captured(3), match.captured(4), (match.captured(2) + ' ').front());
    if (std::isnan(days.dayFirst) && std::isnan(days.monthFirst))
        return std::nullopt;
    const double time = timeOfDay(match);
    days.dayFirst += time;
    days.monthFirst += time;
    return days;
}

std::optional<double> readDate(const QString& text, const QString& javaPattern)
{
    if (javaPattern.isEmpty() || javaPattern.startsWith("yyyy-MM-dd")) {
        if (const auto days = readDate(text))
            return days->dayFirst;
    }
    PatternReader reader(text);
    bool isQuoted = false;
    for (int at = 0; at < javaPattern.size(); ++at) {
        const QChar letter = javaPattern[at];
        const auto next = [&] { return at + 1 < javaPattern.size() ? javaPattern[at + 1] : QChar(); };
        bool fits = true;
        if (letter == '\'' && next() != '\'') {
            isQuoted = !isQuoted;
        } else if (isQuoted || !letter.isLetter()) {
            at += letter == '\'';
            fits = reader.readLiteral(letter);
        } else {
            int count = 1;
            for (; next() == letter; ++at)
                ++count;
            fits = reader.readField(letter, count, next().isLetter());
        }
        if (!fits)
            return std::nullopt;
    }
    return javaPattern.isEmpty() ? std::nullopt : reader.days();
}

} // namespace cawpe
