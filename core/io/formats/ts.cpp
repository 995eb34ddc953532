#include "core/io/formats/formats.h"

#include "core/data/spellings.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

bool isComment(std::string_view line)
{
    return line.empty() || line.starts_with('#') || line.starts_with('%');
}

std::vector<std::string_view> split(std::string_view text, char separator)
{
    std::vector<std::string_view> parts;
    for (std::size_t end = text.find(separator); end != text.npos; end = text.find(separator)) {
        parts.push_back(trimmed(text.substr(0, end)));
        text.remove_prefix(end + 1);
    }
    parts.push_back(trimmed(text));
    return parts;
}

/// The column of labels, if the rows have them.
std::optional<ColumnSpec> readTsHeader(TextStream& text)
{
    std::optional<ColumnSpec> label;
    while (const auto line = text.next()) {
        if (isComment(trimmed(*line)))
            continue;
        const QStringList words = cleanText(*line).simplified().split(' ');
        const QString tag = words[0].toLower();
        const bool isOn = words.value(1).toLower() == "true";
        if (tag == "@data")
            return label;
        if (!tag.startsWith('@'))
            refuseLine(text.line(), tr("comes before @data but is not a tag."));
        if (tag == "@timestamps" && isOn)
            refuseLine(text.line(), tr("declares time stamps, and series with time stamps are not supported."));
        if (tag == "@classlabel" && isOn)
            label = {"class", ColumnSpec::Reading::Text, words.mid(2), {}, {.isTarget = true, .isDeclared = true}};
        if (tag == "@targetlabel" && isOn)
            label = {.name = "target", .marks = {.isTarget = true}};
    }
    throw InputError(tr("it has no @data line, which a .ts file needs."));
}

/// The builder's columns for each channel's time points. They are added as longer series turn up.
class TimePoints {
public:
    explicit TimePoints(TableBuilder& builder) : m_builder(builder) {}

    void add(const std::vector<std::string_view>& channels, int line)
    {
        if (m_channels == 0)
            m_channels = int(channels.size());
        if (channels.empty())
            refuseLine(line, tr("has no colon between its series and its label."));
        if (int(channels.size()) != m_channels)
            refuseLine(line, fill(tr("has %1 where the first series has %2."),
                                  counted(qint64(channels.size()), tr("%1 channel"), tr("%1 channels")), m_channels));
        for (int channel = 0; channel < m_channels; ++channel) {
            int time = 0;
            for (const std::string_view cell : split(channels[channel], ',')) {
                if (time == m_length)
                    addTimePoint();
                m_builder.addSparse(columnOf(channel, time++), cell);
            }
        }
    }

    int channels() const { return m_channels; }

    /// The label, then each channel from start to end.
    std::vector<int> order() const
    {
        std::vector<int> columns(m_first, 0);
        for (int channel = 0; channel < m_channels; ++channel) {
            for (int time = 0; time < m_length; ++time)
                columns.push_back(columnOf(channel, time));
        }
        return columns;
    }

private:
    int columnOf(int channel, int time) const { return m_first + time * m_channels + channel; }

    void addTimePoint()
    {
        ++m_length;
        for (int channel = 1; channel <= m_channels; ++channel) {
            const QString name = m_channels == 1 ? fill("t%1", m_length) : fill("channel %1 t%2", channel, m_length);
            m_builder.addColumn({.name = name, .reading = ColumnSpec::Reading::Numbers, .marks = {.isDeclared = true}});
        }
    }

    TableBuilder& m_builder;
    const int m_first = m_builder.columnCount();
    int m_channels = 0;
    int m_length = 0;
};

} // namespace

Table readTs(TextStream& text, TableBuilder& builder)
{
    const std::optional<ColumnSpec> label = readTsHeader(text);
    if (label)
        builder.addColumn(*label);
    TimePoints points(builder);
    while (const auto line = text.next()) {
        if (isComment(trimmed(*line)))
            continue;
        std::vector<std::string_view> channels = split(*line, ':');
        builder.startRow(text.line());
        if (label) {
            builder.add(0, channels.back());
            channels.pop_back();
        } else if (channels.size() > 1 && channels.back().empty()) {
            channels.pop_back(); // aeon ends a line with a colon even if no label follows.
        }
        points.add(channels, text.line());
    }
    builder.table().seriesChannels = std::max(1, points.channels());
    return builder.finish(points.order());
}

} // namespace cawpe
