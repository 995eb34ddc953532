#pragma once

#include <QStringList>

#include <cmath>
#include <limits>
#include <memory>
#include <vector>

namespace cawpe {

inline constexpr double Missing = std::numeric_limits<double>::quiet_NaN();

enum class ColumnKind { Numeric, Categorical };

/// Immutable cells. A cell is Missing, a finite number (possibly beyond float's range), or an index into categories().
class Column {
public:
    static std::shared_ptr<const Column> numeric(QString name, std::vector<double> values);
    static std::shared_ptr<const Column> categorical(QString name, QStringList categories, std::vector<double> codes);

    const QString& name() const { return m_name; }
    ColumnKind kind() const { return m_kind; }
    bool isCategorical() const { return m_kind == ColumnKind::Categorical; }
    const QStringList& categories() const { return m_categories; }
    int size() const { return int(m_values.size()); }
    double operator[](int row) const { return m_values[row]; }
    bool isMissing(int row) const { return std::isnan((*this)[row]); }
    /// Empty for a missing cell.
    QString text(int row) const;
    /// A column of the same name, kind and categories with other cells.
    std::shared_ptr<const Column> withValues(std::vector<double> values) const;

private:
    QString m_name;
    ColumnKind m_kind = ColumnKind::Numeric;
    QStringList m_categories;
    std::vector<double> m_values;
};

using ColumnPtr = std::shared_ptr<const Column>;

} // namespace cawpe
