#pragma once

#include <QString>

#include <charconv>
#include <cmath>
#include <optional>
#include <string_view>

namespace cawpe {

inline QString fromUtf8(std::string_view bytes)
{
    return QString::fromUtf8(bytes.data(), qsizetype(bytes.size()));
}

inline std::string_view trimmed(std::string_view text)
{
    const auto isBlank = [](char letter) { return static_cast<unsigned char>(letter) <= ' '; };
    while (!text.empty() && isBlank(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isBlank(text.back()))
        text.remove_suffix(1);
    return text;
}

/// A number as programs write it, with `decimal` as its mark, or NaN if it is none. It may be infinite.
double plainValue(std::string_view text, char decimal = '.');

inline std::optional<double> plainNumber(std::string_view text, char decimal = '.')
{
    const double value = plainValue(text, decimal);
    return std::isnan(value) ? std::nullopt : std::optional(value);
}

struct Quantity {
    double value;
    /// A currency sign, a per cent sign or some letters after the number. Empty for a bare number.
    QString unit;
};

/// A number as people write it: 1,234.5 or 1 234,5, (12) or 12- for a negative one, $5, 12 cm.
std::optional<Quantity> writtenNumber(const QString& cell, char decimal);

inline char otherDecimal(char decimal)
{
    return decimal == '.' ? ',' : '.';
}

/// How surely a cell's text means that there is no value.
enum class Gap {
    No,
    AmongNumbers, ///< "none", "-": a category like any other in a column of text.
    Usually,      ///< "NA", "null", "#DIV/0!": a gap, unless it names a class.
    Always,       ///< Nothing, or "?".
};

Gap gapOf(QStringView text);

/// Text without the differences that nobody can see: outer spaces, no-break spaces, decomposed accents.
QString cleanText(std::string_view bytes);
/// The same for "Yes", "YES" and "yes.". A single letter keeps its case, which often is all that tells it apart.
QString lookAlikeKey(const QString& text);
/// Orders 2 before 10, and ignores case unless that is all that differs. The same in every locale.
bool naturallyBefore(const QString& a, const QString& b);

} // namespace cawpe
