#include "core/io/read_table.h"

#include "core/data/spellings.h"
#include "core/io/formats/formats.h"
#include "core/io/formats/transposing.h"
#include "core/io/limits.h"
#include "core/support/files.h"
#include "core/support/text.h"

#include <QBuffer>
#include <QDir>
#include <QFileInfo>

namespace cawpe {
namespace {

using Format = FileLayout::Format;

QFileInfo withoutGz(const QString& name)
{
    return QFileInfo(name.endsWith(".gz", Qt::CaseInsensitive) ? name.chopped(3) : name);
}

void refuseForeignFormats(const QByteArray& start, const QString& suffix)
{
    static constexpr std::pair<const char*, const char*> signatures[] = {
        {"\xd0\xcf\x11\xe0", "an .xls or password-protected workbook"},
        {"PAR1\x15", "Parquet"},
        {"ARROW1", "Arrow"},
        {"\x89HDF", "HDF5"},
        {"SQLite format", "SQLite"},
        {"MATLAB 5", "MATLAB"},
        {"\x93NUMPY", "NumPy"},
        {"%PDF-", "PDF"},
        {"\x89PNG", "PNG"},
        {"\xff\xd8\xff", "JPEG"},
        {"BZh91AY", "bzip2"},
        {"\xfd"
         "7zXZ",
         "xz"},
        {"<?xml", "XML"},
        {"<!DOCTYPE", "HTML"},
        {"<html", "HTML"}};
    QString kind = suffix == "json" || suffix == "jsonl" ? "JSON" : "";
    for (const auto& [signature, name] : signatures) {
        if (start.startsWith(signature))
            kind = tr(name);
    }
    if (!kind.isEmpty())
        throw InputError(fill(tr("it is %1, which is not supported. Save the table as CSV or .xlsx."), kind));
}

Format textFormatOf(const QString& suffix, std::vector<std::string_view> lines)
{
    std::erase_if(lines, [](std::string_view line) {
        return trimmed(line).empty() || trimmed(line).starts_with('#') || trimmed(line).starts_with('%');
    });
    const QString opening = lines.empty() ? QString() : fromUtf8(trimmed(lines.front()).substr(0, 20)).toLower();
    if (opening.startsWith("@relation") || suffix == "arff")
        return Format::Arff;
    if (opening.startsWith("@problemname") || suffix == "ts")
        return Format::Ts;
    lines.resize(std::min<std::size_t>(lines.size(), 4));
    if (suffix == "libsvm" || suffix == "svm" || suffix == "svmlight" || std::ranges::any_of(lines, isLibsvmLine))
        return Format::Libsvm;
    return suffix == "tab" ? Format::Orange : Format::Delimited;
}

Table readText(QIODevice& device, const QString& suffix, TableBuilder& builder, const Progress& progress)
{
    TextStream text(device, builder.options().encoding, progress);
    Format format = textFormatOf(suffix, text.head());
    if (format == Format::Libsvm && builder.options().separator)
        format = Format::Delimited;
    builder.table().layout.format = format;
    switch (format) {
    case Format::Arff:
        return readArff(text, builder);
    case Format::Ts:
        return readTs(text, builder);
    case Format::Libsvm:
        return readLibsvm(text, builder);
    default:
        return readDelimited(text, builder);
    }
}

bool holdsLabels(const Column& column)
{
    for (int row = 0; row < column.size(); ++row) {
        if (column[row] != std::floor(column[row]))
            return false;
    }
    return true;
}

/// The UCR archive's NAME_TRAIN and NAME_TEST come as text with the label first, and as ARFF with it last.
void markArchiveSeries(Table& table, const QFileInfo& file)
{
    const QString base = file.completeBaseName();
    if (table.seriesChannels > 0 || table.columnCount() < 3 || !(base.endsWith("_TRAIN") || base.endsWith("_TEST")))
        return;
    const auto areNumbers = [&](int first, int end) {
        return std::none_of(table.columns.begin() + first, table.columns.begin() + end,
                            std::mem_fn(&Column::isCategorical));
    };
    if (table.layout.format == Format::Arff && table.columns[0]->name() == "att1")
        table.seriesChannels = areNumbers(0, table.columnCount() - 1);
    if (table.layout.hasHeader || !areNumbers(1, table.columnCount()) || !holdsLabels(*table.columns[0]))
        return;
    table.seriesChannels = 1;
    table.marks[0].isTarget = true;
    for (int c = 0; c < table.columnCount(); ++c) {
        ColumnPtr& column = table.columns[c];
        column = Column::make(c == 0 ? "class" : fill("t%1", c), column->type(), column->cells());
    }
}

Table read(QIODevice& device, const QString& name, const ReadOptions& options, const Progress& progress)
try {
    if (device.size() > MostBytes)
        throw InputError(fill(tr("it has %1 MB, and the limit is %2 MB."), groupedNumber(device.size() / Megabyte),
                              groupedNumber(MostBytes / Megabyte)));
    const QFileInfo file = withoutGz(name);
    const QByteArray start = device.peek(16);
    refuseForeignFormats(start, file.suffix().toLower());
    TableBuilder builder(options, progress);
    builder.table().name = name;
    if (start.startsWith("PK\x03\x04")) {
        builder.table().layout.format = Format::Workbook;
        return readWorkbook(device, builder, progress);
    }
    if (auto* const onDisk = qobject_cast<QFile*>(&device)) {
        if (std::optional<Table> table = readStatisticsFile(*onDisk, builder, progress))
            return std::move(*table);
    }
    Table table = readText(device, file.suffix().toLower(), builder, progress);
    markArchiveSeries(table, file);
    return table;
} catch (const SamplesInColumns&) {
    ReadOptions again = options;
    again.transposed = true;
    device.seek(0);
    Table table = read(device, name, again, progress);
    table.notices.push_back(
        {Notice::Level::Info,
         tr("Each column of the file is a sample, so the table was transposed (--no-transpose changes that).")});
    return table;
} catch (const RaggedLineError& error) {
    throw RaggedLineError(fill("%1: %2", name, error.message()));
} catch (const RowWeightsError& error) {
    throw RowWeightsError(fill("%1: %2", name, error.message()));
} catch (const EncodingError& error) {
    throw EncodingError(fill("%1: %2", name, error.message()), error.sample());
} catch (const InputError& error) {
    throw InputError(fill("%1: %2", name, error.message()));
}

} // namespace

TablePtr readTable(const QString& path, const ReadOptions& options, const Progress& progress)
{
    QFile file(path);
    openToRead(file);
    return std::make_shared<const Table>(read(file, QFileInfo(path).fileName(), options, progress));
}

TablePtr readPastedTable(const QString& text, const ReadOptions& options, const Progress& progress)
{
    QByteArray bytes = text.toUtf8();
    QBuffer buffer(&bytes);
    buffer.open(QIODevice::ReadOnly);
    ReadOptions asUtf8 = options;
    asUtf8.encoding.clear();
    Table table = read(buffer, tr("Pasted cells"), asUtf8, progress);
    table.pastedText = text;
    return std::make_shared<const Table>(std::move(table));
}

ReadOptions following(const Table* trained, ReadOptions options)
{
    if (!trained)
        return options;
    if (!options.dayFirst)
        options.dayFirst = trained->layout.dayFirst;
    if (!options.dayFirst && trained->layout.hasAmbiguousDates)
        options.dayFirst = true;
    options.conventions.separator = trained->layout.separator;
    for (int column = 0; column < trained->columnCount(); ++column) {
        const Column& cells = *trained->columns[column];
        // The table of a format 1 project has no notations, and its numbers follow the file's mark.
        const Notation usual{.decimal = trained->layout.decimal ? trained->layout.decimal : '.'};
        if (!cells.isCategorical() && !cells.type().isDate)
            options.conventions.notations[cells.name()] = trained->marksOf(column).notation.value_or(usual);
    }
    return options;
}

QString matchingTestFile(const QString& path)
{
    const QFileInfo file(path);
    for (const auto& [train, test] : {std::pair{"TRAIN", "TEST"}, {"train", "test"}, {"Train", "Test"}}) {
        QString name = file.fileName();
        const qsizetype at = name.lastIndexOf(train);
        if (at >= 0 && file.dir().exists(name.replace(at, qstrlen(train), test)))
            return file.dir().filePath(name);
    }
    return {};
}

QString dataFilePatterns()
{
    return "*.csv *.tsv *.txt *.data *.dat *.arff *.xlsx *.xlsm *.tab *.libsvm *.svm *.ts *.gz *.sav *.zsav *.por "
           "*.dta *.sas7bdat *.xpt";
}

} // namespace cawpe
