#include "core/io/formats/number_formats.h"

#include "core/data/column.h"
#include "core/support/text.h"

#include <QRegularExpression>

namespace cawpe {
namespace {

/// The serial numbers of the years 1000 to 9990.
constexpr double EarliestSerial = -327000;
constexpr double LatestSerial = 2955000;
/// From here up, a cell that shows only its time of day is a date.
constexpr double LongestDuration = 10000;
/// Excel counts a 29 February 1900.
constexpr double FalseLeapDay = 60;
/// Workbooks store 2.43 as 2.4300000000000002.
constexpr int ShortestInexactNumber = 16;

QString cellText(Column::Type type, double value)
{
    return Column({}, std::move(type), {}).textOf(value);
}

} // namespace

NumberFormat::NumberFormat(int id, QString code)
{
    const auto within = [id](int first, int last) { return id >= first && id <= last; };
    if (code.isEmpty()) {
        if (within(18, 21) || within(45, 47) || within(32, 33))
            m_kind = Kind::Time;
        else if (within(14, 22) || within(27, 36) || within(50, 58))
            m_kind = Kind::Date;
        return;
    }
    static const QRegularExpression literal(R"("[^"]*"|\[(?![hms]+\])[^\]]*\]|[\\_*].|general|standard)");
    code = code.toLower().remove(literal);
    if (code.contains('y') || code.contains('d') || code.contains("mmm"))
        m_kind = Kind::Date;
    else if (code.contains('h') || code.contains("ss") || code.contains(":s"))
        m_kind = Kind::Time;
    else if (code.count('0') == code.size() && code.size() < ShortestInexactNumber)
        m_paddedDigits = int(code.size());
}

QString NumberFormat::textOf(const QString& stored, bool countsFrom1904) const
{
    if (m_kind == Kind::Number && m_paddedDigits < 2 && stored.size() < ShortestInexactNumber)
        return stored;
    bool isNumber = false;
    const double number = stored.toDouble(&isNumber);
    if (!isNumber)
        return stored;
    if (m_kind == Kind::Number || !(number > EarliestSerial && number < LatestSerial)) {
        const bool isWhole = number >= 0 && number == std::floor(number);
        return isWhole ? stored.rightJustified(m_paddedDigits, '0') : exactNumber(number);
    }
    if (m_kind == Kind::Time && number < LongestDuration)
        return cellText({.isTime = true}, number * SecondsInDay);
    const QDate dayZero =
        countsFrom1904 ? QDate(1904, 1, 1) : QDate(1899, 12, number >= 1 && number < FalseLeapDay ? 31 : 30);
    return cellText({.isDate = true}, number + double(QDate(1970, 1, 1).daysTo(dayZero)));
}

} // namespace cawpe
