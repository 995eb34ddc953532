#include "core/io/formats.h"

#include "core/data/spellings.h"
#include "core/io/grid_reader.h"
#include "core/io/zip.h"
#include "core/support/text.h"

#include <QDateTime>
#include <QRegularExpression>
#include <QTimeZone>
#include <QXmlStreamReader>

namespace cawpe {
namespace {

constexpr int MostSheetColumns = 16384;

struct Sheet {
    QString name;
    QString part;
    bool isHidden;
};

QString attribute(const QXmlStreamReader& xml, QStringView name)
{
    const QXmlStreamAttributes attributes = xml.attributes();
    const auto found = std::ranges::find(attributes, name, &QXmlStreamAttribute::name);
    return found == attributes.end() ? QString() : found->value().toString();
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
    return text.remove("_x000D_");
}

bool isDateFormat(int id, QString code)
{
    if (code.isEmpty())
        return (id >= 14 && id <= 17) || id == 22 || (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
    static const QRegularExpression literal(R"("[^"]*"|\[[^\]]*\]|\\.)");
    code = code.remove(literal).toLower();
    return code.contains('y') || code.contains('d');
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
        if (!m_sizes.contains("xl/workbook.xml"))
            throw InputError(
                tr("it is a zip archive, but no .xlsx workbook. Unpack it, or save the sheet as .xlsx or CSV."));
        readIndex();
        readStyles();
        visit("xl/sharedStrings.xml", [this](QXmlStreamReader& xml) {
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

    /// Without a name, the first sheet that is not small beside the others: notes often come first.
    const Sheet& sheetNamed(const QString& name) const
    {
        const auto sizeOf = [this](const Sheet& sheet) { return sheet.isHidden ? 0 : m_sizes.value(sheet.part); };
        if (m_sheets.empty())
            throw InputError(tr("it has no sheet."));
        const qint64 largest = sizeOf(std::ranges::max(m_sheets, {}, sizeOf));
        for (const Sheet& sheet : m_sheets) {
            if (name.isEmpty() ? 2 * sizeOf(sheet) >= largest : sheet.name.compare(name, Qt::CaseInsensitive) == 0)
                return sheet;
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

    void readIndex()
    {
        QHash<QString, QString> parts;
        visit("xl/_rels/workbook.xml.rels", [&](const QXmlStreamReader& xml) {
            const QString target = attribute(xml, u"Target");
            parts[attribute(xml, u"Id")] = target.startsWith('/') ? target.sliced(1) : "xl/" + target;
        });
        visit("xl/workbook.xml", [&](const QXmlStreamReader& xml) {
            if (xml.name() == u"sheet")
                m_sheets.push_back({attribute(xml, u"name"), parts.value(attribute(xml, u"id")),
                                    attribute(xml, u"state").contains("hidden", Qt::CaseInsensitive)});
            if (const QString flag = attribute(xml, u"date1904"); flag == "1" || flag == "true")
                m_dayZero = QDate(1904, 1, 1);
        });
    }

    void readStyles()
    {
        QHash<int, QString> codes;
        visit("xl/styles.xml", [&](QXmlStreamReader& xml) {
            if (xml.name() == u"numFmt")
                codes[attribute(xml, u"numFmtId").toInt()] = attribute(xml, u"formatCode");
            if (xml.name() != u"cellXfs")
                return;
            for (; xml.readNextStartElement(); xml.skipCurrentElement()) {
                const int id = attribute(xml, u"numFmtId").toInt();
                m_styleIsDate << isDateFormat(id, codes.value(id));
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
        const bool isDate = m_styleIsDate.value(attribute(xml, u"s").toInt());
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
        const double serial = isDate && (type.isEmpty() || type == u"n") ? text.toDouble() : 0;
        if (serial > 0 && serial < 3e6)
            return m_dayZero.startOfDay(QTimeZone::utc())
                .addSecs(std::llround(serial * 86400))
                .toString(Qt::ISODate)
                .toStdString();
        return text.toStdString();
    }

    QIODevice& m_device;
    Progress m_progress;
    QMap<QString, qint64> m_sizes;
    std::vector<Sheet> m_sheets;
    std::vector<std::string> m_strings;
    QList<bool> m_styleIsDate;
    QDate m_dayZero{1899, 12, 30};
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
