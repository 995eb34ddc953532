#include "core/data/spellings.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>
#include <cmath>

namespace cawpe {
namespace {

double pointedValue(std::string_view text)
{
    if (text.size() > 1 && text[0] == '+' && text[1] != '-')
        text.remove_prefix(1);
    double value = 0;
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (fault == std::errc::invalid_argument || end != text.data() + text.size())
        return NAN;
    if (fault == std::errc::result_out_of_range)
        return text.find('-', 1) == text.npos ? HUGE_VAL : 0;
    return value + 0.0; // Minus zero becomes zero.
}

std::optional<double> groupedDigits(QString digits, char decimal)
{
    // Groups of two are the Indian way: 12,34,567.
    static const QRegularExpression withPoint(R"(^[1-9]\d{0,2}(?:(?:,\d\d)*(?:,\d{3})+|(?:[ '’]\d{3})+)(?:\.\d*)?$)");
    static const QRegularExpression withComma(R"(^[1-9]\d{0,2}(?:[. '’]\d{3})+(?:,\d*)?$)");
    if (const auto value = plainNumber(digits.toStdString(), decimal))
        return value;
    if (!(decimal == '.' ? withPoint : withComma).match(digits).hasMatch())
        return std::nullopt;
    digits.removeIf([decimal](QChar letter) { return !letter.isDigit() && letter != decimal; });
    return plainNumber(digits.toStdString(), decimal);
}

/// Spreadsheets pad between the currency and the number, bracket only the number, and write zero as a dash.
QString withoutAccountingFormat(const QString& text)
{
    const auto isCurrency = [](QChar letter) { return letter.category() == QChar::Symbol_Currency; };
    if (text.size() < 2 || !(isCurrency(text.front()) || isCurrency(text.back())))
        return text;
    const QChar currency = isCurrency(text.front()) ? text.front() : text.back();
    const QString amount = (isCurrency(text.front()) ? text.sliced(1) : text.chopped(1)).trimmed();
    if (amount.startsWith('('))
        return '(' + (currency + amount.sliced(1));
    return amount == "-" ? QString(currency) + '0' : isCurrency(text.front()) ? currency + amount : amount + currency;
}

bool isOneOf(QStringView text, std::initializer_list<QStringView> words, Qt::CaseSensitivity sensitivity)
{
    return std::ranges::any_of(
        words, [&](QStringView word) { return word.size() == text.size() && word.compare(text, sensitivity) == 0; });
}

QStringView takeDigits(QStringView& text)
{
    const auto length = std::ranges::find_if_not(text, [](QChar letter) { return letter.isDigit(); }) - text.begin();
    QStringView digits = text.first(length);
    text = text.sliced(length);
    while (digits.startsWith('0'))
        digits = digits.sliced(1);
    return digits;
}

int compareNaturally(QStringView a, QStringView b)
{
    while (!a.isEmpty() && !b.isEmpty()) {
        int order = 0;
        if (a[0].isDigit() && b[0].isDigit()) {
            const QStringView x = takeDigits(a);
            const QStringView y = takeDigits(b);
            order = x.size() == y.size() ? x.compare(y) : int(x.size() - y.size());
        } else {
            order = a[0].toCaseFolded().unicode() - b[0].toCaseFolded().unicode();
            a = a.sliced(1);
            b = b.sliced(1);
        }
        if (order != 0)
            return order;
    }
    return int(a.size() - b.size());
}

} // namespace

double plainValue(std::string_view text, char decimal)
{
    if (decimal == '.')
        return pointedValue(text);
    std::array<char, 64> copy;
    if (text.size() > copy.size())
        return NAN;
    // A point becomes the comma, which is no part of a number.
    std::ranges::transform(text, copy.begin(), [](char letter) {
        return letter == ',' ? '.' : letter == '.' ? ',' : letter;
    });
    return pointedValue({copy.data(), text.size()});
}

std::optional<Quantity> writtenNumber(const QString& cell, char decimal)
{
    const QString text = withoutAccountingFormat(cell);
    const auto opening = QStringView(text).left(4);
    if (text.size() > 60 || std::ranges::none_of(opening, [](QChar letter) { return letter.isDigit(); }))
        return std::nullopt;
    // Most text ends here, before a regular expression has to be compiled.
    if (text[0].isLetter())
        return std::nullopt;
    static const QRegularExpression parts(
        R"(^(\()?([-+−]?)(\p{Sc}?) ?([-−]?)([\d.,](?:[\d.,'’ ]*\d)?(?:[eE][-+]?\d+)?)(-?) ?)"
        R"(([%°\p{Sc}\p{L}][\p{L}/\d]{0,7})?(?(1)\))$)");
    const QRegularExpressionMatch match = parts.match(text.normalized(QString::NormalizationForm_KC));
    const auto size = match.hasMatch() ? groupedDigits(match.captured(5), decimal) : std::nullopt;
    if (!size)
        return std::nullopt;
    const QString signs =
        QString(match.captured(1) + match.captured(2) + match.captured(4) + match.captured(6)).remove('+');
    return Quantity{signs.isEmpty() ? *size : 0 - *size, match.captured(3) + match.captured(7)};
}

Gap gapOf(QStringView text)
{
    if (text.isEmpty() || text == u"?")
        return Gap::Always;
    if (text.size() > 8)
        return Gap::No;
    const bool isUsual =
        isOneOf(text, {u"NA", u"NaN", u"nan", u"NAN", u"-nan", u"NaT", u".", u"\\N"}, Qt::CaseSensitive) ||
        isOneOf(text,
                {u"n/a", u"null", u"<NA>", u"#N/A", u"#DIV/0!", u"#VALUE!", u"#REF!", u"#NAME?", u"#NUM!", u"#NULL!"},
                Qt::CaseInsensitive);
    if (isUsual)
        return Gap::Usually;
    const bool isLoose = isOneOf(
        text, {u"na", u"n.a.", u"none", u"nil", u"missing", u"unknown", u"-", u"--", u"–", u"—", u"..", u"~", u"*"},
        Qt::CaseInsensitive);
    return isLoose ? Gap::AmongNumbers : Gap::No;
}

QString cleanText(std::string_view bytes)
{
    QString text = fromUtf8(trimmed(bytes));
    if (std::size_t(text.size()) == trimmed(bytes).size())
        return text; // ASCII
    return text.remove(QChar::ByteOrderMark)
        .remove(u'\u200b')
        .replace(QChar::Nbsp, ' ')
        .trimmed()
        .normalized(QString::NormalizationForm_C);
}

QString lookAlikeKey(const QString& text)
{
    QString key = text.normalized(QString::NormalizationForm_KC).toCaseFolded().simplified();
    if (key.endsWith('.'))
        key.chop(1);
    return key.size() > 1 ? key : text;
}

bool naturallyBefore(const QString& a, const QString& b)
{
    const int order = compareNaturally(a, b);
    return order != 0 ? order < 0 : a < b;
}

} // namespace cawpe
