#include "core/learners/storage/model_writer.h"

#include "core/data/present_classes.h"

#include <bit>
#include <utility>

namespace cawpe {

static_assert(std::endian::native == std::endian::little && sizeof(int) == 4, "Numbers are stored as in memory.");

void ModelWriter::append(std::span<const std::byte> raw)
{
    m_bytes.append(QByteArrayView(raw.data(), std::ssize(raw)));
}

void ModelWriter::integer(int value)
{
    append(std::as_bytes(std::span(&value, 1)));
}

void ModelWriter::count(std::size_t length)
{
    if (!std::in_range<int>(length))
        refuse();
    integer(int(length));
}

void ModelWriter::real(double value)
{
    append(std::as_bytes(std::span(&value, 1)));
}

void ModelWriter::integers(std::span<const int> values)
{
    count(values.size());
    append(std::as_bytes(values));
}

void ModelWriter::floats(std::span<const float> values)
{
    count(values.size());
    append(std::as_bytes(values));
}

void ModelWriter::doubles(std::span<const double> values)
{
    count(values.size());
    append(std::as_bytes(values));
}

void ModelWriter::matrix(MatrixView values)
{
    integer(values.rows());
    integer(values.cols());
    append(std::as_bytes(std::span(values.data(), std::size_t(values.rows()) * values.cols())));
}

void ModelWriter::bytes(std::string_view values)
{
    count(values.size());
    append(std::as_bytes(std::span(values)));
}

void ModelWriter::presentClasses(const PresentClasses& present)
{
    count(present.count());
    for (int place = 0; place < present.count(); ++place)
        integer(present.label(place));
}

std::optional<QByteArray> ModelWriter::result() const
{
    return m_isRefused ? std::nullopt : std::optional(m_bytes);
}

} // namespace cawpe
