#pragma once

#include <QDate>

namespace cawpe {

/// What a workbook's number format makes of a number.
class NumberFormat {
public:
    NumberFormat() = default;
    /// `code` is empty for the formats that are built in.
    NumberFormat(int id, QString code);

    /// The cell as text that reads as what the format shows: a date, a time, a code with its zeros, or the number.
    QString textOf(const QString& stored, bool countsFrom1904) const;

private:
    enum class Kind { Number, Date, Time };

    Kind m_kind = Kind::Number;
    int m_paddedDigits = 0;
};

} // namespace cawpe
