#include "core/support/error.h"

#include "core/support/text.h"

namespace cawpe {

QString describe(const std::exception_ptr& failure)
{
    try {
        std::rethrow_exception(failure);
    } catch (const std::bad_alloc&) {
        return tr("There is not enough memory.");
    } catch (const std::exception& error) {
        return QString::fromUtf8(error.what());
    } catch (...) {
        return tr("Something failed without saying why.");
    }
}

} // namespace cawpe
