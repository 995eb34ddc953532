#include "core/support/memory.h"

#include "core/support/error.h"

#include <QDir>

#include <condition_variable>

#ifdef Q_OS_UNIX
#include <mutex>
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace cawpe {
namespace {

constexpr double SpareShare = 0.7;

struct Claims {
    std::mutex mutex;
    std::condition_variable_any released;
    int count = 0;
    double bytes = 0;
} claims;

} // namespace

double spareMemory()
{
    static const double bytes = SpareShare * usableMemory();
    return bytes;
}

MemoryClaim::MemoryClaim(double bytes, const std::stop_token& stop) : m_bytes(bytes)
{
    std::unique_lock lock(claims.mutex);
    if (!claims.released.wait(lock, stop, [&] { return claims.count == 0 || claims.bytes + bytes <= spareMemory(); }))
        throw Cancelled();
    ++claims.count;
    claims.bytes += bytes;
}

MemoryClaim::~MemoryClaim()
{
    const std::scoped_lock lock(claims.mutex);
    claims.bytes = --claims.count == 0 ? 0 : claims.bytes - m_bytes;
    claims.released.notify_all();
}

#ifdef Q_OS_UNIX
namespace {

QByteArray systemFile(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll().trimmed() : QByteArray();
}

} // namespace

double usableMemory()
{
    double bytes = double(sysconf(_SC_PHYS_PAGES)) * double(sysconf(_SC_PAGESIZE));
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
        if (rlimit limit{}; getrlimit(resource, &limit) == 0)
            bytes = std::min(bytes, double(limit.rlim_cur));
    }
    // The limit of any control group above this process's own holds too.
    QString folder = "/sys/fs/cgroup";
    for (const QString& group : QString(systemFile("/proc/self/cgroup")).section("0::", 1).split('/')) {
        folder += '/' + group;
        if (const double limit = systemFile(folder + "/memory.max").toDouble(); limit > 0)
            bytes = std::min(bytes, limit);
    }
    return bytes;
}
#else
double usableMemory()
{
    return 6e9;
}
#endif

} // namespace cawpe
