#include "core/data/matching.h"

#include "core/data/cell_matching.h"
#include "core/data/conversion.h"
#include "core/data/date_parts.h"
#include "core/data/missing_codes.h"
#include "core/data/rows.h"
#include "core/data/series_rows.h"
#include "core/support/error.h"
#include "core/support/text.h"

#include <QHash>
#include <QSet>

namespace cawpe {
namespace {

constexpr int MostUnlikeColumns = 8;

/// "Petal Length" and "petal_length" have one key.
QString looseKey(const QString& name)
{
    QString key = name.normalized(QString::NormalizationForm_KC).toCaseFolded();
    key.removeIf([](QChar letter) { return letter.isSpace() || QStringView(u"_-.()").contains(letter); });
    return key;
}

/// For each column of the source, by name, its index in the other table.
using Places = QHash<QString, int>;

Places placesByName(const Table& source, const Table& other)
{
    Places exact;
    Places loose;
    for (int column = 0; column < other.columnCount(); ++column)
        exact.insert(other.columns[column]->name(), column);
    Places places;
    for (const ColumnPtr& column : source.columns) {
        if (exact.contains(column->name()))
            places[column->name()] = exact.take(column->name());
    }
    for (auto spare = exact.cbegin(); spare != exact.cend(); ++spare)
        loose[looseKey(spare.key())] = loose.contains(looseKey(spare.key())) ? -1 : spare.value();
    for (const ColumnPtr& column : source.columns) {
        if (!places.contains(column->name()) && loose.value(looseKey(column->name()), -1) >= 0)
            places[column->name()] = loose.take(looseKey(column->name()));
    }
    return places;
}

Places placesByPosition(const Dataset& known, const Table& source, const Table& other)
{
    QStringList names;
    for (const ColumnPtr& column : source.columns)
        names << column->name();
    if (other.columnCount() == names.size() - 1)
        names.removeOne(known.target);
    if (other.columnCount() != names.size())
        throw InputError(
            fill(tr("%1 has %2, where %3 has %4 with its target. Without names in both, columns match by place."),
                 other.name, counted(other.columnCount(), tr("%1 column"), tr("%1 columns")), source.name,
                 source.columnCount()));
    Places places;
    for (const QString& name : std::as_const(names))
        places.insert(name, int(places.size()));
    return places;
}

/// The other table's column. Dates and times stay as they were written if that is how `feature` has its categories.
ColumnPtr cellsFor(const Column& feature, const Table& other, int column)
{
    const QStringList& codes = feature.type().missingCodes;
    const Column& cells = *other.columns[column];
    const auto written = other.written.find(cells.name());
    if (written != other.written.end() && (cells.type().isDate || cells.type().isTime)) {
        const QSet<QString> known(feature.categories().begin(), feature.categories().end());
        if (std::ranges::any_of(written->second->categories(),
                                [&](const QString& text) { return known.contains(text); }))
            return withCodesMissing(written->second, codes);
    }
    return withCodesMissing(other, column, codes);
}

std::vector<ColumnPtr> matchFeatures(const Dataset& known, const Table& other, const Places& places,
                                     std::vector<Notice>& notices)
{
    // A LIBSVM file ends at its last index that is not zero.
    const bool omitsZeros = other.layout.format == FileLayout::Format::Libsvm && places.size() > 1;
    QStringList absent;
    std::vector<Notice> unsaid;
    std::vector<Notice> unlike;
    std::vector<ColumnPtr> features;
    for (const ColumnPtr& feature : known.features) {
        const Column::Type& type = feature->type();
        const bool isPart = type.datePart != DatePart::None;
        const QString& name = isPart ? type.dateColumn : feature->name();
        if (!places.contains(name) && !omitsZeros) {
            absent << name;
            continue;
        }
        const ColumnPtr given = places.contains(name) ? cellsFor(*feature, other, places[name])
                                                      : Column::numeric({}, std::vector<double>(other.rowCount()));
        if (isPart) {
            const ColumnPtr dates = matchCells(Column(name, {.isDate = true}, {}), given, other.name, unsaid);
            features.push_back(Column::make(feature->name(), type, partOfDates(*dates, type.datePart)->cells()));
            continue;
        }
        features.push_back(matchCells(*feature, given, other.name, notices));
        if (!known.isSeries && !omitsZeros)
            noteUnlikeCells(*feature, *features.back(), other.name, unlike);
    }
    if (const qint64 more = std::ssize(unlike) - MostUnlikeColumns; more > 1) {
        unlike.resize(MostUnlikeColumns);
        unlike.push_back(
            {Notice::Level::Warning, fill(tr("%1 more columns are empty or far outside their training range."), more)});
    }
    notices.insert(notices.end(), unlike.begin(), unlike.end());
    absent.removeDuplicates();
    if (!absent.isEmpty())
        throw InputError(fill(absent.size() == 1 ? tr("%1 lacks the column %2.") : tr("%1 lacks the columns %2."),
                              other.name, listed(absent, 10)));
    return features;
}

std::vector<ColumnPtr> unmarkedColumns(const Table& table)
{
    std::vector<ColumnPtr> columns;
    for (int column = 0; column < table.columnCount(); ++column) {
        if (!table.marksOf(column).isTarget)
            columns.push_back(table.columns[column]);
    }
    return columns;
}

/// True if both files hold series, and the other's longest differs because series vary in length.
bool needsStretching(const Table& source, const Table& other)
{
    if (source.seriesChannels == 0 || other.seriesChannels == 0)
        return false;
    if (source.seriesChannels != other.seriesChannels)
        throw InputError(fill(tr("The series in %1 have %2, but those in %3 have %4."), other.name,
                              counted(other.seriesChannels, tr("%1 channel"), tr("%1 channels")), source.name,
                              source.seriesChannels));
    const std::vector<ColumnPtr> known = unmarkedColumns(source);
    const std::vector<ColumnPtr> given = unmarkedColumns(other);
    const int channels = source.seriesChannels;
    if (known.size() == given.size())
        return false;
    if (given.empty() || !(hasShortSeries(known, channels) || hasShortSeries(given, channels)))
        throw InputError(fill(tr("The series in %1 have %2 points, but those in %3 have %4."), other.name,
                              given.size() / channels, source.name, known.size() / channels));
    return true;
}

} // namespace

MatchedRows matchRows(const Dataset& known, const Table& source, const Table& other)
{
    MatchedRows matched{{.name = other.name,
                         .target = known.target,
                         .classes = known.classes,
                         .labels = std::vector<int>(other.rowCount(), -1),
                         .lines = other.lines,
                         .isSeries = known.isSeries,
                         .channels = known.channels}};
    Dataset& data = matched.data;
    const bool stretches = known.isSeries && needsStretching(source, other);
    const bool byName = stretches || (source.layout.hasHeader && other.layout.hasHeader);
    const Places places = byName ? placesByName(source, other) : placesByPosition(known, source, other);
    data.features = stretches ? unmarkedColumns(other) : matchFeatures(known, other, places, matched.notices);
    if (known.isSeries)
        data.features =
            completeSeries(data.features, std::max(1, source.seriesChannels), featureNames(known), matched.notices);
    if (source.layout.hasAmbiguousDates && !source.layout.dayFirst && other.layout.dayFirst == false)
        matched.notices.push_back(
            {Notice::Level::Warning,
             fill(tr("The dates in %1 have the month first, but those in %2 were read day first."), other.name,
                  source.name)});
    if (other.skippedRows > 0)
        matched.notices.push_back(
            {Notice::Level::Warning, fill(tr("Skipped %1 of %2 that held no data or did not fit the table."),
                                          rowsText(other.skippedRows), other.name)});
    if (!places.contains(known.target))
        return matched;

    ColumnPtr labels = inCodesOf(known.classes, other.columns[places[known.target]], matched.notices);
    if (known.classes.contains(BlankCategory) && missingCount(*labels) < labels->size())
        labels = withBlankCategory(*labels);
    data.classes = labels->categories();
    for (int row = 0; row < data.rowCount(); ++row)
        data.labels[row] = labels->isMissing(row) ? -1 : int((*labels)[row]);
    if (data.classCount() > known.classCount())
        matched.notices.push_back(
            {Notice::Level::Warning, fill(tr("%1 has classes that %2 lacks, which cannot be predicted: %3."),
                                          other.name, source.name, listed(data.classes.mid(known.classCount())))});
    return matched;
}

QStringList featureNames(const Dataset& data)
{
    QStringList names;
    for (const ColumnPtr& feature : data.features)
        names << feature->name();
    return names;
}

Dataset withTestRows(const Dataset& train, const Dataset& test)
{
    Dataset both = train;
    both.givenTrainRows = train.rowCount();
    both.classes = test.classes;
    both.labels.insert(both.labels.end(), test.labels.begin(), test.labels.end());
    both.lines.insert(both.lines.end(), test.lines.begin(), test.lines.end());
    for (int feature = 0; feature < train.featureCount(); ++feature) {
        const Column& first = *train.features[feature];
        const Column& second = *test.features[feature];
        std::vector<double> values(both.rowCount());
        for (int row = 0; row < both.rowCount(); ++row)
            values[row] = row < first.size() ? first[row] : second[row - first.size()];
        Column::Type type = first.type();
        type.categories = second.categories();
        both.features[feature] = Column::make(first.name(), std::move(type), {std::move(values)});
    }
    return both;
}

} // namespace cawpe
