#pragma once

#include "core/support/progress.h"

#include <QIODevice>
#include <QMap>

#include <optional>

struct archive;

namespace cawpe {

/// The unpacked size of each file in a zip archive. Throws InputError if the archive is damaged.
QMap<QString, qint64> zipContents(QIODevice& zip);

/// One file of a zip archive, unpacked as it is read. Only one may be open on an archive at a time.
class ZipEntry : public QIODevice {
public:
    /// Throws InputError if the archive is damaged, lacks the file, or the file is past the size limit.
    ZipEntry(QIODevice& zip, const QString& name, Progress progress);

    bool isSequential() const override { return true; }
    qint64 unpackedSize() const { return m_size; }
    /// Reads to the end, where the checksum is. Throws InputError if any read has failed, or Cancelled.
    void verify();

private:
    qint64 readData(char* data, qint64 most) override;
    qint64 writeData(const char*, qint64) override { return -1; }

    std::shared_ptr<archive> m_archive;
    Progress m_progress;
    qint64 m_size = 0;
    qint64 m_done = 0;
    bool m_failed = false;
};

/// Writes a zip archive. Throws Error.
class ZipWriter {
public:
    enum class Packing { Stored, Compressed };
    /// A compressed archive keeps to the 32-bit form of the format, which is all that some spreadsheet programs read.
    static constexpr qint64 MostCompressedFile = 4'000'000'000;

    explicit ZipWriter(QIODevice& device, Packing packing = Packing::Stored);

    /// Starts a file, whose bytes follow through write(). Only a compressed one may leave out its size.
    void start(const QString& name, std::optional<qint64> size = {});
    void write(QByteArrayView bytes);
    void finish();

private:
    void check(bool succeeded) const;

    QIODevice& m_device;
    std::shared_ptr<archive> m_archive;
};

} // namespace cawpe
