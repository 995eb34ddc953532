#include "core/data/quantities.h"

#include "core/data/spellings.h"

#include <QMap>

namespace cawpe {
namespace {

using Readings = std::vector<Quantity>;

Readings readingsOf(const QStringList& texts, char decimal)
{
    Readings readings;
    for (const QString& text : texts) {
        const std::optional<double> plain = plainNumber(text.toStdString(), decimal);
        const Quantity read = plain ? Quantity{*plain} : writtenNumber(text, decimal).value_or(Quantity{Missing});
        readings.push_back(std::isfinite(read.value) ? read : Quantity{Missing});
    }
    return readings;
}

Readings bestReadingsOf(const QStringList& texts)
{
    const auto faults = [](const Readings& readings) {
        return std::ranges::count_if(readings, [](const Quantity& read) { return std::isnan(read.value); });
    };
    Readings withPoint = readingsOf(texts, '.');
    if (std::ranges::none_of(texts, [](const QString& text) { return text.contains(','); }))
        return withPoint;
    Readings withComma = readingsOf(texts, ',');
    return faults(withComma) < faults(withPoint) ? withComma : withPoint;
}

QString unitOf(const Readings& readings, const QString& preferred)
{
    QMap<QString, int> counts;
    for (const Quantity& read : readings) {
        if (!std::isnan(read.value))
            ++counts[read.unit];
    }
    if (counts.contains(preferred) && !preferred.isEmpty())
        return preferred;
    // Beside bare numbers a sign only dresses a number, whereas a letter, as in 8.5k, may scale it.
    if (counts.size() == 2 && counts.contains({}) && counts.lastKey().size() == 1 && !counts.lastKey()[0].isLetter())
        return counts.lastKey();
    return counts.isEmpty() || counts.contains({}) ? QString() : std::max_element(counts.cbegin(), counts.cend()).key();
}

} // namespace

Quantities quantitiesOf(const QStringList& texts, const QString& preferredUnit)
{
    const Readings readings = bestReadingsOf(texts);
    Quantities result{{}, unitOf(readings, preferredUnit)};
    const bool bareAreFractions = result.unit == "%" && std::ranges::none_of(readings, [](const Quantity& read) {
                                      return read.unit.isEmpty() && std::abs(read.value) > 1;
                                  });
    for (const auto& [value, unit] : readings)
        result.values.push_back(unit == result.unit ? value
                                : !unit.isEmpty()   ? Missing
                                : bareAreFractions  ? 100 * value
                                                    : value);
    return result;
}

} // namespace cawpe
