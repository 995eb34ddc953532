#pragma once

#include "core/support/progress.h"

#include <QStringConverter>

#include <optional>
#include <string>

class QIODevice;
struct z_stream_s;

namespace cawpe {

/// The lines of a file, which may be gzipped, as UTF-8. It holds only a small part of the file at a time.
/// Throws EncodingError, InputError or Cancelled.
class TextStream {
public:
    /// An empty `encoding` means UTF-8. A byte order mark overrules it.
    TextStream(QIODevice& device, QString encoding, Progress progress);
    ~TextStream();

    /// The coming lines, which next() will give too. Valid until next() is called.
    std::vector<std::string_view> head();
    /// The next line, without its line end. Valid until the next call.
    std::optional<std::string_view> next();
    /// The number of the line that next() last gave.
    int line() const { return m_line; }

private:
    QByteArray readBytes();
    QByteArray unpack();
    void chooseEncoding(const QByteArray& start);
    bool readMore();
    void append(QByteArray text);

    QIODevice& m_device;
    QString m_encoding;
    Progress m_progress;
    std::unique_ptr<z_stream_s> m_gzip;
    QByteArray m_packed;
    qint64 m_unpackedBytes = 0;
    bool m_gzipEnded = false;
    std::optional<QStringDecoder> m_decoder;
    QStringEncoder m_toUtf8{QStringConverter::Utf8};
    std::string m_text;
    std::size_t m_position = 0;
    int m_line = 0;
    bool m_afterReturn = false;
    bool m_ended = false;
};

} // namespace cawpe
