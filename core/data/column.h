#pragma once

#include <QStringList>

#include <cmath>
#include <cstdint>
#include <limits>
#include <memory>
#include <vector>

namespace cawpe {

inline constexpr double Missing = std::numeric_limits<double>::quiet_NaN();
/// Dates are held as days.
inline constexpr double SecondsInDay = 86400;

enum class ColumnKind { Numeric, Categorical };

/// What a feature that was made from a column of dates tells of them.
enum class DatePart { None, Weekday, Month, TimeOfDay };

/// A column's cells. Few distinct values are stored once each, at two bytes a row.
struct CellStore {
    std::vector<double> values;
    /// Each row's index into `values`. If empty, `values` holds one cell a row.
    std::vector<std::uint16_t> codes;

    int size() const { return int(codes.empty() ? values.size() : codes.size()); }
    double operator[](int row) const { return values[codes.empty() ? row : codes[row]]; }
};

/// Immutable cells. A cell is Missing, a finite number (possibly beyond float's range), or an index into categories().
class Column {
public:
    struct Type {
        ColumnKind kind = ColumnKind::Numeric;
        QStringList categories;
        /// The numbers are days since 1970-01-01, UTC.
        bool isDate = false;
        /// What the file wrote beside each number, such as $ or cm.
        QString unit;
        /// The numbers are clock times or durations, in seconds.
        bool isTime = false;
        /// The values, such as 999, that were made missing. They are missing in new rows too.
        QStringList missingCodes;
        /// If set, the column is in no file: it was made from the column `dateColumn`.
        DatePart datePart = DatePart::None;
        QString dateColumn;
    };

    Column(QString name, Type type, CellStore cells)
        : m_name(std::move(name)), m_type(std::move(type)), m_cells(std::move(cells))
    {
    }
    static std::shared_ptr<const Column> make(QString name, Type type, CellStore cells);
    static std::shared_ptr<const Column> numeric(QString name, std::vector<double> values);
    static std::shared_ptr<const Column> categorical(QString name, QStringList categories, std::vector<double> codes);

    const QString& name() const { return m_name; }
    const Type& type() const { return m_type; }
    const CellStore& cells() const { return m_cells; }
    ColumnKind kind() const { return m_type.kind; }
    bool isCategorical() const { return m_type.kind == ColumnKind::Categorical; }
    const QStringList& categories() const { return m_type.categories; }
    int size() const { return m_cells.size(); }
    double operator[](int row) const { return m_cells[row]; }
    bool isMissing(int row) const { return std::isnan((*this)[row]); }
    /// Empty for a missing cell.
    QString text(int row) const { return textOf((*this)[row]); }
    QString textOf(double cell) const;
    /// A column of the same name, kind and categories with other cells.
    std::shared_ptr<const Column> withValues(std::vector<double> values) const;
    std::shared_ptr<const Column> withRows(const std::vector<int>& rows) const;

private:
    QString m_name;
    Type m_type;
    CellStore m_cells;
};

using ColumnPtr = std::shared_ptr<const Column>;

} // namespace cawpe
