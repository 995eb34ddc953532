#include "core/io/formats/formats.h"

#include "core/data/spellings.h"
#include "core/io/formats/grid_reader.h"
#include "core/io/formats/number_formats.h"
#include "core/io/limits.h"
#include "core/io/zip.h"
#include "core/support/text.h"

#include <QDir>
#include <QRegularExpression>
#include <QUrl>
#include <QXmlStreamReader>

namespace cawpe {
namespace {

struct Sheet {
    QString name;
    QString part;
    bool isHidden;
};

/// A link from one part of a workbook to another.
struct Relationship {
    QString id;
    QString type;
    QString part;
};

QString attribute(const QXmlStreamReader& xml, QStringView name)
{
    const QXmlStreamAttributes attributes = xml.attributes();
    const auto found = std::ranges::find(attributes, name, &QXmlStreamAttribute::name);
    return found == attributes.end() ? QString() : found->value().toString();
}

/// Decodes the escapes, such as _x000B_, in which a workbook writes what XML cannot hold.
QString unescaped(const QString& text)
{
    static const QRegularExpression escape("_x([0-9A-Fa-f]{4})_");
    if (!text.contains(u"_x"))
        return text;
    QString decoded;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : escape.globalMatch(text)) {
        decoded += text.sliced(done, match.capturedStart() - done) + QChar(match.captured(1).toUShort(nullptr, 16));
        done = match.capturedEnd();
    }
    return decoded.append(text.sliced(done)).remove('\r');
}

/// The text of a cell or a shared string, without formulas and phonetic hints.
QString textWithin(QXmlStreamReader& xml)
{
    QString text;
    for (int depth = 1; depth > 0 && !xml.hasError();) {
        if (!xml.readNextStartElement())
            --depth;
        else if (xml.name() == u"t" || xml.name() == u"v")
            text += xml.readElementText();
        else if (xml.name() == u"is" || xml.name() == u"r")
            ++depth;
        else
            xml.skipCurrentElement();
    }
    return unescaped(text);
}

/// 0 for "A7", or -1 if there are no letters.
int columnOf(const QString& reference)
{
    int number = 0;
    for (const QChar letter : reference.left(4)) {
        if (letter >= 'A' && letter <= 'Z')
            number = 26 * number + letter.unicode() - 'A' + 1;
    }
    return number - 1;
}

class Workbook {
public:
    Workbook(QIODevice& device, Progress progress)
        : m_device(device), m_progress(std::move(progress)), m_sizes(zipContents(device))
    {
        for (auto part = m_sizes.keyBegin(); part != m_sizes.keyEnd(); ++part)
            m_partNamed[QString(*part).replace('\\', '/').toLower()] = *part;
        const QString index = partOfType(relationshipsOf({}), "/officeDocument", "xl/workbook.xml");
        if (!index.endsWith(".xml", Qt::CaseInsensitive))
            throw InputError(
                tr("it is a zip archive, but no .xlsx workbook. Unpack it, or save the sheet as .xlsx or CSV."));
        const std::vector<Relationship> links = relationshipsOf(index);
        readIndex(index, links);
        readStyles(partOfType(links, "/styles", "xl/styles.xml"));
        visit(partOfType(links, "/sharedStrings", "xl/sharedStrings.xml"), [this](QXmlStreamReader& xml) {
            if (xml.name() == u"si")
                m_strings.push_back(textWithin(xml).toStdString());
        });
    }

    QStringList sheetNames() const
    {
        QStringList names;
        for (const Sheet& sheet : m_sheets)
            names << sheet.name;
        return names;
    }

    /// Without a name, the first sheet that has not few values beside the others: notes often come first.
    const Sheet& sheetNamed(const QString& name) const
    {
        if (m_sheets.empty())
            throw InputError(tr("it has no sheet."));
        std::vector<double> values;
        for (const Sheet& sheet : m_sheets)
            values.push_back(name.isEmpty() && m_sheets.size() > 1 && !sheet.isHidden ? valuesIn(sheet) : 0);
        const double most = std::ranges::max(values);
        for (std::size_t sheet = 0; sheet < m_sheets.size(); ++sheet) {
            if (name.isEmpty() ? 2 * values[sheet] >= most
                               : m_sheets[sheet].name.compare(name, Qt::CaseInsensitive) == 0)
                return m_sheets[sheet];
        }
        throw InputError(fill(tr("it has no sheet \"%1\". It has %2."), name, listed(sheetNames(), 12)));
    }

    void readSheet(const Sheet& sheet, GridReader& grid)
    {
        int line = 0;
        visit(sheet.part, [&](QXmlStreamReader& xml) {
            if (xml.name() != u"row")
                return;
            line = std::max(line + 1, std::min(attribute(xml, u"r").toInt(), 1 << 30));
            const std::vector<std::string> cells = readRow(xml);
            std::vector<std::string_view> views(cells.size());
            std::ranges::transform(cells, views.begin(), trimmed);
            grid.add(line, views);
        });
    }

private:
    /// Calls `onElement` at the start of each element of a part, if the workbook has that part.
    void visit(const QString& part, const std::function<void(QXmlStreamReader&)>& onElement)
    {
        if (!m_sizes.contains(part))
            return;
        ZipEntry entry(m_device, part, m_progress);
        QXmlStreamReader xml(&entry);
        while (!xml.atEnd()) {
            if (xml.readNext() == QXmlStreamReader::StartElement)
                onElement(xml);
        }
        entry.verify();
        if (xml.hasError())
            throw InputError(fill(tr("its part %1 is damaged: %2"), part, xml.errorString()));
    }

    /// An estimate from the start of the sheet. Cells that are only shaded take room too, but have no value.
    double valuesIn(const Sheet& sheet) const
    {
        constexpr int SampledBytes = 1 << 18;
        if (!m_sizes.contains(sheet.part))
            return 0;
        ZipEntry entry(m_device, sheet.part, {});
        const QByteArray start = entry.read(SampledBytes);
        return double(start.count("v>") + start.count("is>")) * double(m_sizes[sheet.part]) / double(start.size() + 1);
    }

    /// The part at `path`, in any case of its letters. Empty if there is none.
    QString partAt(const QString& path) const
    {
        return m_partNamed.value(QDir::cleanPath('/' + path).sliced(1).toLower());
    }

    /// Those of the whole package if `part` is empty.
    std::vector<Relationship> relationshipsOf(QString part)
    {
        part.replace('\\', '/');
        const QString folder = part.left(part.lastIndexOf('/') + 1);
        std::vector<Relationship> links;
        visit(partAt(folder + "_rels/" + part.sliced(folder.size()) + ".rels"), [&](const QXmlStreamReader& xml) {
            const QString target = QUrl::fromPercentEncoding(attribute(xml, u"Target").toUtf8());
            links.push_back({.id = attribute(xml, u"Id"),
                             .type = attribute(xml, u"Type"),
                             .part = partAt(target.startsWith('/') ? target.sliced(1) : folder + target)});
        });
        return links;
    }

    QString partOfType(const std::vector<Relationship>& links, const char* type, const QString& usual) const
    {
        const auto found =
            std::ranges::find_if(links, [&](const Relationship& link) { return link.type.endsWith(type); });
        return found == links.end() ? partAt(usual) : found->part;
    }

    void readIndex(const QString& part, const std::vector<Relationship>& links)
    {
        visit(part, [&](const QXmlStreamReader& xml) {
            if (xml.name() == u"sheet") {
                const auto link = std::ranges::find(links, attribute(xml, u"id"), &Relationship::id);
                m_sheets.push_back({.name = unescaped(attribute(xml, u"name")),
                                    .part = link == links.end() ? QString() : link->part,
                                    .isHidden = attribute(xml, u"state").contains("hidden", Qt::CaseInsensitive)});
            }
            if (const QString flag = attribute(xml, u"date1904"); flag == "1" || flag == "true")
                m_countsFrom1904 = true;
        });
    }

    void readStyles(const QString& part)
    {
        QHash<int, QString> codes;
        visit(part, [&](QXmlStreamReader& xml) {
            if (xml.name() == u"numFmt")
                codes[attribute(xml, u"numFmtId").toInt()] = attribute(xml, u"formatCode");
            if (xml.name() != u"cellXfs")
                return;
            for (; xml.readNextStartElement(); xml.skipCurrentElement()) {
                const int id = attribute(xml, u"numFmtId").toInt();
                m_formats << NumberFormat(id, codes.value(id));
            }
        });
    }

    std::vector<std::string> readRow(QXmlStreamReader& xml) const
    {
        std::vector<std::string> cells;
        int column = -1;
        while (xml.readNextStartElement()) {
            column = std::max(column + 1, columnOf(attribute(xml, u"r")));
            if (column >= MostSheetColumns)
                throw InputError(tr("it is damaged: a cell lies outside the sheet."));
            if (std::string cell = readCell(xml); !cell.empty()) {
                cells.resize(column);
                cells.push_back(std::move(cell));
            }
        }
        return cells;
    }

    std::string readCell(QXmlStreamReader& xml) const
    {
        const QString type = attribute(xml, u"t");
        const NumberFormat format = m_formats.value(attribute(xml, u"s").toInt());
        const QString text = textWithin(xml);
        if (text.isEmpty())
            return {};
        if (type == u"s") {
            if (text.toUInt() >= m_strings.size())
                throw InputError(tr("it is damaged: a cell's text is missing."));
            return m_strings[text.toUInt()];
        }
        if (type == u"b")
            return text == u"1" ? "TRUE" : "FALSE";
        return (type.isEmpty() || type == u"n" ? format.textOf(text, m_countsFrom1904) : text).toStdString();
    }

    QIODevice& m_device;
    Progress m_progress;
    QMap<QString, qint64> m_sizes;
    /// The names of parts, by those names in lower case.
    QHash<QString, QString> m_partNamed;
    std::vector<Sheet> m_sheets;
    std::vector<std::string> m_strings;
    /// One for each style.
    QList<NumberFormat> m_formats;
    bool m_countsFrom1904 = false;
};

} // namespace

Table readWorkbook(QIODevice& device, TableBuilder& builder, const Progress& progress)
{
    Workbook workbook(device, progress);
    const Sheet& sheet = workbook.sheetNamed(builder.options().sheet);
    FileLayout& layout = builder.table().layout;
    layout.sheets = workbook.sheetNames();
    layout.sheet = sheet.name;
    if (layout.sheets.size() > 1 && builder.options().sheet.isEmpty())
        builder.note(Notice::Level::Info, fill(tr("Read the sheet %1, of %2."), sheet.name, listed(layout.sheets)));
    GridReader grid(builder);
    workbook.readSheet(sheet, grid);
    return grid.finish();
}

} // namespace cawpe
