#include "core/io/formats/formats.h"

#include "core/data/column.h"
#include "core/data/conversion.h"
#include "core/data/spellings.h"
#include "core/support/text.h"

#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>

#include <readstat.h>

#include <array>

namespace cawpe {
namespace {

using Format = FileLayout::Format;
using Parse = readstat_error_t (*)(readstat_parser_t*, const char*, void*);
/// The label of each value, by the value's text.
using Labels = QHash<QString, QString>;

/// 14 October 1582 and 1 January 1960, in days since 1970.
constexpr double SpssEpoch = -141428;
constexpr double StataAndSasEpoch = -3653;
/// A scale with labels only at its ends and middle stays a number.
constexpr double LeastLabelledShare = 0.7;

/// How the variables with some display formats count time.
struct Clock {
    Format format;
    const char* pattern;
    /// 0 for a duration in seconds.
    double unitsInDay = 0;
    double epoch = 0;
};

constexpr std::array Clocks{
    Clock{Format::Spss, "^([AEJS]?DATE|YMDHMS|MOYR|QYR|WKYR)", SecondsInDay, SpssEpoch},
    Clock{Format::Spss, "^[DM]?TIME"},
    Clock{Format::Stata, "^%-?t?d", 1, StataAndSasEpoch},
    Clock{Format::Stata, "^%-?t[cC]", 1000 * SecondsInDay, StataAndSasEpoch},
    Clock{Format::Sas, "^(DATETIME|DATEAMPM|MDYAMPM|(E|B|IS)8601D[TZ])", SecondsInDay, StataAndSasEpoch},
    Clock{Format::Sas, "^(DATE|DDMMYY|MMDDYY|YYMMDD|MONYY|WEEKDAT|WORDDAT|JULIAN|(E|B|IS)8601DA)", 1, StataAndSasEpoch},
    Clock{Format::Sas, "^(TIME|TOD|HHMM|MMSS|(E|B|IS)8601TM)"}};

std::string textOf(readstat_value_t value)
{
    if (readstat_value_type_class(value) == READSTAT_TYPE_CLASS_STRING)
        return std::string(trimmed(readstat_string_value(value) ? readstat_string_value(value) : ""));
    std::array<char, 32> text;
    char* const end = text.data() + text.size();
    const double number = readstat_double_value(value);
    if (number == std::trunc(number) && std::abs(number) < 1e20)
        return {text.data(), std::to_chars(text.data(), end, number, std::chars_format::fixed).ptr};
    const bool isFloat = readstat_value_type(value) == READSTAT_TYPE_FLOAT;
    return {text.data(),
            (isFloat ? std::to_chars(text.data(), end, float(number)) : std::to_chars(text.data(), end, number)).ptr};
}

ColumnPtr onClock(const Column& numbers, const Clock& clock)
{
    constexpr double MostDays = 3e6;
    if (clock.unitsInDay == 0)
        return recoded(numbers, {.isTime = true}, [](double seconds) { return seconds; });
    return recoded(numbers, {.isDate = true}, [&](double units) {
        const double days = units / clock.unitsInDay + clock.epoch;
        return std::abs(days) < MostDays ? days : Missing;
    });
}

/// The column as categories in the order of their values, or null if less than `leastShare` of them have a label.
ColumnPtr labelled(const ColumnPtr& cells, const Labels& labels, double leastShare)
{
    const ColumnPtr values = asCategorical(cells);
    QStringList names;
    QHash<QString, double> codeOf;
    std::vector<double> codes;
    int found = 0;
    for (const QString& value : values->categories()) {
        const QString key = cells->isCategorical() ? value : exactNumber(value.toDouble());
        const QString name = labels.value(key, value);
        found += labels.contains(key);
        if (!codeOf.contains(name)) {
            codeOf[name] = double(names.size());
            names << name;
        }
        codes.push_back(codeOf[name]);
    }
    if (found == 0 || found < leastShare * double(codes.size()))
        return nullptr;
    return recoded(*values, {ColumnKind::Categorical, names}, [&](double code) { return codes[std::size_t(code)]; });
}

/// Passes what ReadStat finds to a builder.
class StatisticsFile {
public:
    StatisticsFile(TableBuilder& builder, Progress progress) : m_builder(builder), m_progress(std::move(progress)) {}

    void read(const QString& path, Parse parse)
    {
        const std::unique_ptr<readstat_parser_t, void (*)(readstat_parser_t*)> parser(readstat_parser_init(),
                                                                                      readstat_parser_free);
        const QByteArray encoding = m_builder.options().encoding.toUtf8();
        if (!encoding.isEmpty())
            readstat_set_file_character_encoding(parser.get(), encoding.constData());
        readstat_set_variable_handler(parser.get(), [](int, readstat_variable_t* it, const char* labels, void* self) {
            return guarded(self, [&](StatisticsFile& file) { file.addVariable(*it, labels); });
        });
        readstat_set_value_handler(parser.get(), [](int, readstat_variable_t* it, readstat_value_t value, void* self) {
            return guarded(self, [&](StatisticsFile& file) { file.addValue(*it, value); });
        });
        readstat_set_value_label_handler(
            parser.get(), [](const char* set, readstat_value_t value, const char* label, void* self) {
                return guarded(self, [&](StatisticsFile& file) { file.addLabel(set, value, label); });
            });
        readstat_set_fweight_handler(parser.get(), [](readstat_variable_t* it, void* self) {
            return guarded(self, [&](StatisticsFile& file) { file.m_weights = readstat_variable_get_name(it); });
        });
        readstat_set_progress_handler(parser.get(), [](double fraction, void* self) {
            return guarded(self, [&](StatisticsFile& file) { file.m_progress.report(fraction); });
        });
        const readstat_error_t status = parse(parser.get(), QFile::encodeName(path).constData(), this);
        if (m_failure)
            std::rethrow_exception(m_failure);
        if (status != READSTAT_OK)
            throw InputError(
                fill(tr("it is damaged, or in a form that cannot be read: %1."), readstat_error_message(status)));
    }

    Table finish()
    {
        if (!m_weights.isEmpty())
            m_builder.refuseWeights(fill(tr("its rows are weighted by %1"), m_weights));
        Table table = m_builder.finish();
        QStringList withLabels;
        for (int column = 0; column < table.columnCount(); ++column) {
            if (m_variables[column].name == m_weights && !m_weights.isEmpty())
                table.marks[column].isIgnored = true;
            const ColumnPtr shown = asShown(table, column);
            if (!shown)
                continue;
            table.columns[column] = shown;
            table.written.erase(shown->name());
            table.marks[column].notation.reset();
            table.marks[column].isDeclared = shown->isCategorical();
            if (shown->isCategorical())
                withLabels << shown->name();
        }
        if (!withLabels.isEmpty())
            table.notices.push_back(
                {Notice::Level::Info, fill(tr("Read by their value labels: %1."), listed(withLabels))});
        if (m_declaredMissing > 0)
            table.notices.push_back(
                {Notice::Level::Info,
                 counted(m_declaredMissing, tr("%1 cell has a code that the file declares missing."),
                         tr("%1 cells have a code that the file declares missing."))});
        return table;
    }

private:
    struct Variable {
        QString name;
        QString format;
        QString labelSet;
    };

    /// No exception may pass through ReadStat, which is written in C.
    static int guarded(void* self, const std::function<void(StatisticsFile&)>& step)
    {
        auto& file = *static_cast<StatisticsFile*>(self);
        try {
            step(file);
            return READSTAT_HANDLER_OK;
        } catch (...) {
            file.m_failure = std::current_exception();
            return READSTAT_HANDLER_ABORT;
        }
    }

    void addVariable(const readstat_variable_t& variable, const char* labelSet)
    {
        const QString name = QString(readstat_variable_get_name(&variable)).simplified();
        m_variables.push_back({.name = name, .format = readstat_variable_get_format(&variable), .labelSet = labelSet});
        const bool isText = readstat_variable_get_type_class(&variable) == READSTAT_TYPE_CLASS_STRING;
        m_builder.addColumn({.name = name.isEmpty() ? fill("variable %1", m_variables.size()) : name,
                             .reading = isText ? ColumnSpec::Reading::Infer : ColumnSpec::Reading::Numbers});
    }

    void addValue(readstat_variable_t& variable, readstat_value_t value)
    {
        const int column = readstat_variable_get_index(&variable);
        if (column < 0 || column >= m_builder.columnCount())
            throw InputError(tr("it is damaged: a value belongs to no variable."));
        if (m_builder.cells(column).size() == m_builder.table().rowCount())
            m_builder.startRow(m_builder.table().rowCount() + 1);
        const bool isMissing = readstat_value_is_missing(value, &variable);
        m_declaredMissing += isMissing && !readstat_value_is_system_missing(value);
        m_builder.addSparse(column, isMissing ? std::string() : textOf(value));
    }

    void addLabel(const char* set, readstat_value_t value, const char* label)
    {
        const bool isText = readstat_value_type_class(value) == READSTAT_TYPE_CLASS_STRING;
        const QString key = cleanText(textOf(value));
        if (const QString text = cleanText(label ? label : ""); !text.isEmpty())
            m_labels[QString(set).toUpper()][isText ? key : exactNumber(key.toDouble())] = text;
    }

    /// The column as dates, times or labels, or null if it is shown as it is stored.
    ColumnPtr asShown(const Table& table, int column) const
    {
        const Variable& variable = m_variables[column];
        const ColumnPtr& cells = table.columns[column];
        if (const auto labels = m_labels.constFind(variable.labelSet.toUpper()); labels != m_labels.cend()) {
            // New rows may have too few values to show what the training file showed.
            const auto& numbers = m_builder.options().conventions.notations;
            const double share = numbers.empty() ? LeastLabelledShare : 0;
            return numbers.contains(cells->name()) ? nullptr : labelled(cells, *labels, share);
        }
        for (const Clock& clock : Clocks) {
            if (clock.format == table.layout.format && !cells->isCategorical() &&
                variable.format.contains(QRegularExpression(clock.pattern)))
                return onClock(*cells, clock);
        }
        return nullptr;
    }

    TableBuilder& m_builder;
    Progress m_progress;
    std::vector<Variable> m_variables;
    QHash<QString, Labels> m_labels;
    QString m_weights;
    qint64 m_declaredMissing = 0;
    std::exception_ptr m_failure;
};

std::pair<Format, Parse> parserOf(const QByteArray& start, const QString& suffix)
{
    if (start.startsWith("$FL2") || start.startsWith("$FL3"))
        return {Format::Spss, readstat_parse_sav};
    if (start.startsWith("HEADER RECORD***"))
        return {Format::Sas, readstat_parse_xport};
    if (start.startsWith("<stata_dta>") || (suffix == "dta" && start.contains('\0')))
        return {Format::Stata, readstat_parse_dta};
    if (suffix == "por")
        return {Format::Spss, readstat_parse_por};
    return {Format::Sas, suffix == "sas7bdat" ? readstat_parse_sas7bdat : nullptr};
}

} // namespace

std::optional<Table> readStatisticsFile(QFile& file, TableBuilder& builder, const Progress& progress)
{
    const QFileInfo info(file);
    const auto [format, parse] = parserOf(file.peek(16), info.suffix().toLower());
    if (!parse)
        return std::nullopt;
    builder.table().layout.format = format;
    StatisticsFile reader(builder, progress);
    reader.read(info.filePath(), parse);
    // SAS keeps its value labels in a catalogue beside the data.
    for (const QString& name : {QString("formats"), info.completeBaseName()}) {
        const QString catalogue = info.dir().filePath(name + ".sas7bcat");
        if (parse == readstat_parse_sas7bdat && QFile::exists(catalogue))
            reader.read(catalogue, readstat_parse_sas7bcat);
    }
    return reader.finish();
}

} // namespace cawpe
