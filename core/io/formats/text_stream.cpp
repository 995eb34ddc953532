#include "core/io/formats/text_stream.h"

#include "core/io/limits.h"
#include "core/io/read_table.h"
#include "core/support/text.h"

#include <QIODevice>

#include <zlib.h>

namespace cawpe {
namespace {

constexpr qsizetype ChunkBytes = 1 << 16;
constexpr int HeadLines = 40;

/// The first line, and a few that are not plain ASCII.
QByteArray tellingLines(QByteArray bytes)
{
    if (bytes.contains('\0'))
        return bytes.left(800);
    QByteArrayList lines;
    for (const QByteArray& line : bytes.replace('\r', '\n').split('\n')) {
        const auto odd = std::ranges::find_if(line, [](char byte) { return (byte & 0x80) != 0; });
        if (lines.size() < 8 && (lines.isEmpty() || odd != line.end()))
            lines << line.mid(odd == line.end() ? 0 : std::max<qsizetype>(0, odd - line.begin() - 60), 160);
    }
    return lines.join('\n');
}

} // namespace

TextStream::TextStream(QIODevice& device, QString encoding, Progress progress)
    : m_device(device), m_encoding(std::move(encoding)), m_progress(std::move(progress))
{
    if (device.peek(2) != "\x1f\x8b")
        return;
    m_gzip = std::make_unique<z_stream>();
    if (inflateInit2(m_gzip.get(), MAX_WBITS + 16) != Z_OK)
        throw std::bad_alloc();
}

TextStream::~TextStream()
{
    if (m_gzip)
        inflateEnd(m_gzip.get());
}

QByteArray TextStream::readBytes()
{
    QByteArray bytes = m_device.read(ChunkBytes);
    if (bytes.isEmpty() && m_device.pos() < m_device.size())
        throw InputError(fill(tr("it could not be read: %1"), m_device.errorString()));
    m_progress.report(m_device.size() > 0 ? double(m_device.pos()) / double(m_device.size()) : 1);
    return bytes;
}

QByteArray TextStream::unpack()
{
    QByteArray bytes(ChunkBytes, Qt::Uninitialized);
    m_gzip->next_out = reinterpret_cast<Bytef*>(bytes.data());
    m_gzip->avail_out = uInt(bytes.size());
    while (m_gzip->avail_out > 0) {
        if (m_gzip->avail_in == 0) {
            m_packed = readBytes();
            m_gzip->next_in = reinterpret_cast<Bytef*>(m_packed.data());
            m_gzip->avail_in = uInt(m_packed.size());
        }
        if (m_gzipEnded && m_gzip->avail_in == 0)
            break;
        if (m_gzipEnded)
            inflateReset(m_gzip.get()); // Several gzip files may be joined into one.
        const int status = inflate(m_gzip.get(), Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END)
            throw InputError(tr("the gzip data is damaged or cut short."));
        m_gzipEnded = status == Z_STREAM_END;
    }
    bytes.chop(m_gzip->avail_out);
    m_unpackedBytes += bytes.size();
    if (isHeadingPast(MostBytes, m_unpackedBytes, m_progress.fraction()))
        throw InputError(fill(tr("it unpacks to more than the limit of %1 MB."), groupedNumber(MostBytes / Megabyte)));
    throwIfStopped(m_progress.stopToken());
    return bytes;
}

void TextStream::chooseEncoding(const QByteArray& start)
{
    if (const auto marked = QStringConverter::encodingForData(start))
        m_encoding = QStringConverter::nameForEncoding(*marked);
    if (m_encoding.isEmpty())
        m_encoding = "UTF-8";
    if (!m_decoder.emplace(qUtf8Printable(m_encoding)).isValid())
        throw InputError(fill(tr("there is no encoding \"%1\". A common one is windows-1252."), m_encoding));
}

bool TextStream::readMore()
{
    if (m_ended)
        return false;
    m_text.erase(0, std::exchange(m_position, 0));
    QByteArray bytes = m_gzip ? unpack() : readBytes();
    const bool isFirst = !m_decoder;
    if (isFirst)
        chooseEncoding(bytes);
    m_ended = bytes.isEmpty();
    if (m_ended) // This ends the last line, and brings to light a character that was cut short.
        bytes = QStringEncoder(qUtf8Printable(m_encoding)).encode(u"\n");
    const QString text = m_decoder->decode(bytes);
    if (m_decoder->hasError() || (isFirst && text.count(QChar::Null) > text.size() / 4)) {
        append(text.left(std::max<qsizetype>(0, text.indexOf(QChar::ReplacementCharacter))).toUtf8());
        throw EncodingError(
            fill(tr("line %1 is not %2 text. Choose the file's encoding, such as windows-1252 (--encoding)."),
                 m_line + 1 + std::ranges::count(m_text, '\n'), m_encoding),
            tellingLines(bytes));
    }
    append(m_toUtf8.encode(text));
    return true;
}

void TextStream::append(QByteArray text)
{
    if (text.isEmpty())
        return;
    if (std::exchange(m_afterReturn, text.endsWith('\r')) && text.startsWith('\n'))
        text.remove(0, 1);
    std::string_view rest(text.constData(), text.size());
    for (std::size_t at = rest.find('\r'); at != rest.npos; at = rest.find('\r')) {
        m_text.append(rest.substr(0, at)).push_back('\n');
        rest.remove_prefix(at + (rest.substr(at).starts_with("\r\n") ? 2 : 1));
    }
    m_text.append(rest);
}

std::vector<std::string_view> TextStream::head()
{
    m_text.erase(0, std::exchange(m_position, 0));
    while (m_text.size() < Megabyte && std::ranges::count(m_text, '\n') < HeadLines && readMore()) {
    }
    std::vector<std::string_view> lines;
    for (std::string_view rest = m_text; !rest.empty() && lines.size() < 10 * HeadLines;) {
        const std::size_t end = rest.find('\n');
        if (end != rest.npos || lines.empty())
            lines.push_back(rest.substr(0, end));
        rest = end == rest.npos ? std::string_view() : rest.substr(end + 1);
    }
    return lines;
}

std::optional<std::string_view> TextStream::next()
{
    std::size_t end = m_text.find('\n', m_position);
    while (end == m_text.npos) {
        const std::size_t searched = m_text.size() - m_position;
        if (searched > MostBytesInRow)
            throw InputError(
                fill(tr("line %1 is longer than the limit of %2 MB."), m_line + 1, MostBytesInRow / Megabyte));
        if (!readMore())
            return std::nullopt;
        end = m_text.find('\n', searched);
    }
    ++m_line;
    const std::size_t start = std::exchange(m_position, end + 1);
    return std::string_view(m_text).substr(start, end - start);
}

QString EncodingError::preview(const QString& encoding) const
{
    QStringDecoder decoder(qUtf8Printable(encoding));
    return decoder.isValid() ? QString(decoder.decode(m_sample)) : QString();
}

std::vector<EncodingChoice> commonEncodings()
{
    return {{"windows-1252", tr("Western European")},
            {"macintosh", tr("Western European, from a Mac")},
            {"windows-1250", tr("Central European")},
            {"windows-1251", tr("Cyrillic")},
            {"KOI8-R", tr("Russian")},
            {"windows-1253", tr("Greek")},
            {"windows-1254", tr("Turkish")},
            {"windows-1255", tr("Hebrew")},
            {"windows-1256", tr("Arabic")},
            {"windows-1257", tr("Baltic")},
            {"windows-874", tr("Thai")},
            {"GB18030", tr("Simplified Chinese")},
            {"Big5", tr("Traditional Chinese")},
            {"Shift_JIS", tr("Japanese")},
            {"windows-949", tr("Korean")},
            {"UTF-16LE", tr("Unicode without a byte order mark")}};
}

} // namespace cawpe
