#include "core/learners/storage/model_reader.h"

#include "core/data/present_classes.h"
#include "core/learners/storage/model_kinds.h"
#include "core/support/text.h"

#include <cstring>

namespace cawpe {
namespace {

/// Models within models, which are read and predict by recursion.
constexpr int MostDepth = 64;
constexpr int MostInteger = std::numeric_limits<int>::max();

template <typename T>
T valueOf(std::string_view bytes)
{
    T value;
    std::memcpy(&value, bytes.data(), sizeof value);
    return value;
}

template <typename T>
std::vector<T> finite(std::vector<T> values)
{
    ModelReader::require(std::ranges::all_of(values, [](T value) { return std::isfinite(value); }));
    return values;
}

} // namespace

void ModelReader::require(bool condition)
{
    if (!condition)
        throw InputError(tr("A stored model is damaged, or belongs to other data."));
}

std::string_view ModelReader::take(std::size_t size)
{
    require(size <= m_rest.size());
    const std::string_view taken = m_rest.substr(0, size);
    m_rest.remove_prefix(size);
    return taken;
}

template <typename T>
std::vector<T> ModelReader::values(std::size_t size)
{
    require(size <= m_rest.size() / sizeof(T));
    std::vector<T> all(size);
    std::ranges::copy(take(size * sizeof(T)), reinterpret_cast<char*>(all.data()));
    return all;
}

int ModelReader::length(int expected)
{
    if (expected != AnySize)
        return integer(std::max(expected, 0), expected);
    return integer(0, int(std::min<std::size_t>(m_size, MostInteger)));
}

ModelPtr ModelReader::model(const Dataset& data)
{
    require(++m_depth <= MostDepth);
    ModelPtr read = modelKind(bytes())(*this, data);
    --m_depth;
    return read;
}

int ModelReader::integer(int least, int most)
{
    const int value = valueOf<int>(take(sizeof(int)));
    require(value >= least && value <= most);
    return value;
}

int ModelReader::count(int leastBytesEach)
{
    const int size = integer(0, MostInteger);
    require(std::size_t(size) * leastBytesEach <= m_rest.size());
    return size;
}

double ModelReader::anyReal()
{
    return valueOf<double>(take(sizeof(double)));
}

double ModelReader::real()
{
    const double value = anyReal();
    require(std::isfinite(value));
    return value;
}

float ModelReader::single()
{
    const double value = anyReal();
    require(std::abs(value) <= std::numeric_limits<float>::max());
    return float(value);
}

std::vector<int> ModelReader::integers(int least, int most, int size)
{
    std::vector<int> all = values<int>(length(size));
    require(std::ranges::all_of(all, [=](int value) { return value >= least && value <= most; }));
    return all;
}

std::vector<float> ModelReader::floats(int size)
{
    return finite(values<float>(length(size)));
}

std::vector<double> ModelReader::doubles(int size)
{
    return finite(values<double>(length(size)));
}

Matrix ModelReader::matrix(int rows, int cols)
{
    const int height = length(rows);
    const int width = length(cols);
    const std::vector<float> cells = finite(values<float>(std::size_t(height) * width));
    Matrix read(height, width);
    std::ranges::copy(cells, read.data());
    return read;
}

std::string_view ModelReader::bytes()
{
    return take(count(1));
}

PresentClasses ModelReader::presentClasses(int classes)
{
    std::vector<int> labels = integers(0, classes - 1);
    require(!labels.empty() && std::ranges::adjacent_find(labels, std::greater_equal()) == labels.end());
    return {std::move(labels), classes};
}

} // namespace cawpe
