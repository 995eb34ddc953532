#include "core/io/formats/formats.h"

#include "core/data/spellings.h"
#include "core/support/text.h"

#include <QSet>

namespace cawpe {
namespace {

using Reading = ColumnSpec::Reading;

/// The words of one line. Commas and spaces separate them, a brace is a word of its own, and % starts a comment.
class Words {
public:
    Words(std::string_view line, int number) : m_rest(line), m_line(number) { advance(); }

    int line() const { return m_line; }
    bool atEnd() const { return m_word.empty() && !m_isQuoted; }
    bool at(std::string_view mark) const { return !m_isQuoted && m_word == mark; }
    /// The current word as a cell: empty if it is missing. Valid until advance().
    std::string_view cell() const { return at("?") ? std::string_view() : m_word; }
    QString take()
    {
        QString word = fromUtf8(m_word);
        advance();
        return word;
    }

    void advance()
    {
        const auto isSeparator = [](char letter) { return letter == ',' || std::uint8_t(letter) <= ' '; };
        m_rest.remove_prefix(std::ranges::find_if_not(m_rest, isSeparator) - m_rest.begin());
        m_isQuoted = m_rest.starts_with('\'') || m_rest.starts_with('"');
        if (m_isQuoted)
            return readQuoted();
        const auto endsWord = [&](char letter) {
            return isSeparator(letter) || letter == '{' || letter == '}' || letter == '%';
        };
        const bool isBrace = m_rest.starts_with('{') || m_rest.starts_with('}');
        m_word = m_rest.substr(0, isBrace ? 1 : std::ranges::find_if(m_rest, endsWord) - m_rest.begin());
        m_rest.remove_prefix(m_word.size());
    }

private:
    void readQuoted()
    {
        m_unquoted.clear();
        std::size_t at = 1;
        for (; at < m_rest.size() && m_rest[at] != m_rest[0]; ++at) {
            const bool isEscape = m_rest[at] == '\\' && at + 1 < m_rest.size();
            const char letter = m_rest[isEscape ? ++at : at];
            const std::size_t control = isEscape ? std::string_view("ntr").find(letter) : m_rest.npos;
            m_unquoted += control == m_rest.npos ? letter : "\n\t\r"[control];
        }
        if (at == m_rest.size())
            refuseLine(m_line, tr("opens a quote that is never closed."));
        m_word = m_unquoted;
        m_rest.remove_prefix(at + 1);
    }

    std::string_view m_rest;
    int m_line;
    std::string_view m_word;
    std::string m_unquoted;
    bool m_isQuoted = false;
};

QStringList declaredValues(Words& words, const QString& name)
{
    QStringList values;
    QSet<QString> seen;
    while (!words.at("}")) {
        if (words.atEnd())
            refuseLine(words.line(), fill(tr("does not close the list of values of %1."), name));
        values << words.take().normalized(QString::NormalizationForm_C);
        if (seen.contains(values.last()))
            refuseLine(words.line(), fill(tr("declares the value \"%1\" of %2 twice."), values.last(), name));
        seen << values.last();
    }
    return values;
}

ColumnSpec readAttribute(Words& words)
{
    ColumnSpec spec{.name = words.take().trimmed(), .marks = {.isDeclared = true}};
    const QString type = words.take().toLower();
    if (type == "{") {
        spec.reading = Reading::Listed;
        spec.categories = declaredValues(words, spec.name);
        spec.omitted = spec.categories.value(0).toStdString();
    } else if (type == "numeric" || type == "real" || type == "integer") {
        spec.reading = Reading::Numbers;
        spec.omitted = "0";
    } else if (type == "string") {
        spec.reading = Reading::Text;
    } else if (type == "date") {
        spec.reading = Reading::Dates;
        spec.datePattern = words.take();
    } else if (type == "relational") {
        refuseLine(words.line(), fill(tr("declares %1 relational, and relational ARFF is not supported."), spec.name));
    } else {
        refuseLine(words.line(), fill(tr("gives %1 the type \"%2\", which ARFF does not have."), spec.name, type));
    }
    return spec;
}

/// Returns what follows @data on its line.
std::string readArffHeader(TextStream& text, TableBuilder& builder)
{
    while (const auto line = text.next()) {
        // A relation's name is free text, often with stray quotes.
        if (fromUtf8(trimmed(*line).substr(0, 9)).toLower() == "@relation")
            continue;
        Words words(*line, text.line());
        if (words.atEnd())
            continue;
        const QString keyword = words.take().toLower();
        if (keyword == "@data")
            return std::string(line->substr(std::min<std::size_t>(line->find('@') + keyword.size(), line->size())));
        if (keyword != "@attribute")
            refuseLine(text.line(), tr("should start with @attribute or @data."));
        builder.addColumn(readAttribute(words));
    }
    throw InputError(tr("it has no @data line, which an ARFF file needs."));
}

void readDenseRow(Words& words, TableBuilder& builder)
{
    int count = 0;
    for (; !words.atEnd() && !words.at("{"); words.advance(), ++count) {
        if (count < builder.columnCount())
            builder.addSparse(count, words.cell());
    }
    if (count != builder.columnCount())
        refuseLine(words.line(), fill(tr("has %1 where the header declares %2."),
                                      counted(count, tr("%1 value"), tr("%1 values")), builder.columnCount()));
}

void readSparseRow(Words& words, TableBuilder& builder)
{
    double previous = -1;
    for (words.advance(); !words.at("}"); words.advance()) {
        if (words.atEnd())
            refuseLine(words.line(), tr("does not close its brace."));
        const double index = plainNumber(words.cell()).value_or(-1);
        if (index <= previous || index >= builder.columnCount() || index != std::floor(index))
            refuseLine(words.line(), fill(tr("has the index \"%1\". Indices must rise, from 0 to %2."), words.take(),
                                          builder.columnCount() - 1));
        words.advance();
        if (words.atEnd() || words.at("}"))
            refuseLine(words.line(), fill(tr("has no value for the index %1."), int(index)));
        builder.addSparse(int(index), words.cell());
        previous = index;
    }
    words.advance();
}

/// Returns the row's weight, or nothing if the line holds no row.
std::optional<double> readRow(std::string_view line, int number, TableBuilder& builder)
{
    Words words(line, number);
    if (words.atEnd())
        return std::nullopt;
    builder.startRow(number);
    if (words.at("{"))
        readSparseRow(words, builder);
    else
        readDenseRow(words, builder);
    if (!words.at("{"))
        return 1;
    words.advance();
    return plainNumber(words.cell()).value_or(1);
}

} // namespace

Table readArff(TextStream& text, TableBuilder& builder)
{
    const std::string firstRow = readArffHeader(text, builder);
    std::optional<double> firstWeight;
    bool areEqual = true;
    for (std::optional<std::string_view> line = firstRow; line; line = text.next()) {
        const std::optional<double> weight = readRow(*line, text.line(), builder);
        firstWeight = firstWeight ? firstWeight : weight;
        if (weight && weight != firstWeight && std::exchange(areEqual, false))
            builder.refuseWeights(
                fill(tr("line %1 gives its row another weight than the rows above have"), text.line()));
    }
    return builder.finish();
}

} // namespace cawpe
