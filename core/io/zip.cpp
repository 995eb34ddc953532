#include "core/io/zip.h"

#include "core/io/limits.h"
#include "core/support/text.h"

#include <archive.h>
#include <archive_entry.h>

namespace cawpe {
namespace {

[[noreturn]] void refuseDamaged()
{
    throw InputError(tr("it is damaged or cut short."));
}

struct Input {
    QIODevice& device;
    std::vector<char> buffer = std::vector<char>(1 << 16);
};

la_ssize_t readBlock(archive*, void* data, const void** block)
{
    auto& input = *static_cast<Input*>(data);
    *block = input.buffer.data();
    return input.device.read(input.buffer.data(), qint64(input.buffer.size()));
}

la_int64_t seekTo(archive*, void* data, la_int64_t offset, int whence)
{
    QIODevice& device = static_cast<Input*>(data)->device;
    const qint64 position = offset + (whence == SEEK_SET ? 0 : whence == SEEK_CUR ? device.pos() : device.size());
    return position >= 0 && position <= device.size() && device.seek(position) ? position : ARCHIVE_FATAL;
}

std::shared_ptr<archive> openZip(QIODevice& device)
{
    auto input = std::make_shared<Input>(Input{device});
    const std::shared_ptr<archive> zip(archive_read_new(), [input](archive* opened) { archive_read_free(opened); });
    archive_read_support_format_zip_seekable(zip.get());
    archive_read_set_read_callback(zip.get(), readBlock);
    archive_read_set_seek_callback(zip.get(), seekTo);
    archive_read_set_callback_data(zip.get(), input.get());
    if (!device.seek(0) || archive_read_open1(zip.get()) != ARCHIVE_OK)
        refuseDamaged();
    return zip;
}

archive_entry* nextEntry(archive* zip)
{
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(zip, &entry);
    if (status < ARCHIVE_WARN)
        refuseDamaged();
    return status == ARCHIVE_EOF ? nullptr : entry;
}

} // namespace

QMap<QString, qint64> zipContents(QIODevice& zip)
{
    const std::shared_ptr<archive> opened = openZip(zip);
    QMap<QString, qint64> sizes;
    while (archive_entry* entry = nextEntry(opened.get()))
        sizes[QString::fromUtf8(archive_entry_pathname(entry))] = archive_entry_size(entry);
    return sizes;
}

ZipEntry::ZipEntry(QIODevice& zip, const QString& name, Progress progress)
    : m_archive(openZip(zip)), m_progress(std::move(progress))
{
    archive_entry* entry = nextEntry(m_archive.get());
    while (entry && QString::fromUtf8(archive_entry_pathname(entry)) != name)
        entry = nextEntry(m_archive.get());
    if (!entry)
        throw InputError(fill(tr("it is damaged: the part %1 is missing."), name));
    m_size = archive_entry_size(entry);
    if (m_size > std::max(MostBytes, zip.size()))
        throw InputError(fill(tr("it unpacks to more than the limit of %1 MB."), groupedNumber(MostBytes / Megabyte)));
    open(ReadOnly | Unbuffered);
}

qint64 ZipEntry::readData(char* data, qint64 most)
{
    const qint64 count = m_failed ? -1 : archive_read_data(m_archive.get(), data, std::size_t(most));
    m_done += std::max<qint64>(count, 0);
    m_failed = count < 0 || m_done > m_size;
    try {
        m_progress.report(double(m_done) / double(std::max<qint64>(m_size, 1)));
    } catch (const Cancelled&) {
        m_failed = true; // An exception must not pass through Qt's reader. verify() throws it again.
    }
    return m_failed ? -1 : count;
}

void ZipEntry::verify()
{
    while (!read(1 << 16).isEmpty()) {
    }
    throwIfStopped(m_progress.stopToken());
    if (m_failed)
        refuseDamaged();
}

ZipWriter::ZipWriter(QIODevice& device, Packing packing)
    : m_device(device), m_archive(archive_write_new(), archive_write_free)
{
    const auto writeBlock = [](archive*, void* self, const void* block, std::size_t size) -> la_ssize_t {
        return static_cast<ZipWriter*>(self)->m_device.write(static_cast<const char*>(block), qint64(size));
    };
    archive_write_set_format_zip(m_archive.get());
    archive_write_set_options(m_archive.get(),
                              packing == Packing::Stored ? "compression=store" : "compression-level=2,!zip64");
    archive_write_set_bytes_in_last_block(m_archive.get(), 1);
    check(archive_write_open(m_archive.get(), this, nullptr, writeBlock, nullptr) == ARCHIVE_OK);
}

void ZipWriter::start(const QString& name, std::optional<qint64> size)
{
    const std::shared_ptr<archive_entry> entry(archive_entry_new(), archive_entry_free);
    archive_entry_set_pathname(entry.get(), qUtf8Printable(name));
    archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
    if (size)
        archive_entry_set_size(entry.get(), *size);
    check(archive_write_header(m_archive.get(), entry.get()) == ARCHIVE_OK);
}

void ZipWriter::write(QByteArrayView bytes)
{
    check(bytes.isEmpty() ||
          archive_write_data(m_archive.get(), bytes.data(), std::size_t(bytes.size())) == bytes.size());
}

void ZipWriter::finish()
{
    check(archive_write_close(m_archive.get()) == ARCHIVE_OK);
}

void ZipWriter::check(bool succeeded) const
{
    if (!succeeded)
        throw Error(m_device.errorString());
}

} // namespace cawpe
