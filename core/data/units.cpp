#include "core/data/units.h"

#include "core/data/conversion.h"
#include "core/data/spellings.h"
#include "core/support/error.h"
#include "core/support/text.h"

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

/// Spreadsheets show 0.35 as 35%, and save it either way.
bool holdsFractions(const Column& bare, const Column& percentages)
{
    const NumberRange small = rangeOf(bare);
    const NumberRange large = rangeOf(percentages);
    return !small.isWhole && std::max(-small.low, small.high) <= 1 && std::max(-large.low, large.high) > 1;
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

ColumnPtr inUnitOf(const Column& known, const ColumnPtr& given, const QString& fileName, std::vector<Notice>& notices)
{
    const QString& wanted = known.type().unit;
    const QString& found = given->type().unit;
    if (wanted.compare(found, Qt::CaseInsensitive) == 0 || missingCount(*given) == given->size())
        return given;
    if (!wanted.isEmpty() && !found.isEmpty())
        throw InputError(
            fill(tr("%1 is in %2 in %3, but in %4 in the training data."), known.name(), found, fileName, wanted));
    const bool scalesUp = wanted == "%" && holdsFractions(*given, known);
    if (scalesUp || (found == "%" && holdsFractions(known, *given))) {
        notices.push_back({Notice::Level::Warning,
                           fill(tr("%1 is a percentage in one file and a fraction in the other. 35% was read as 0.35."),
                                known.name())});
        return recoded(*given, known.type(), [=](double cell) { return scalesUp ? cell * 100 : cell / 100; });
    }
    if (!found.isEmpty())
        notices.push_back({Notice::Level::Warning,
                           fill(tr("%1 is in %2 in %3 and has no unit in the training data. They were taken to agree."),
                                known.name(), found, fileName)});
    return given;
}

} // namespace cawpe
