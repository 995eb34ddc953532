#pragma once

#include "core/support/matrix.h"

#include <QByteArray>

#include <optional>
#include <string_view>

namespace cawpe {

class PresentClasses;

/// Collects the bytes of a stored model. ModelReader has a method of the same name for each of these.
/// A nested model is written by its own write().
class ModelWriter {
public:
    /// The first thing that a model writes: the name of its entry in model_kinds.cpp. Files hold it, so it stays.
    void kind(std::string_view name) { bytes(name); }
    /// Says that the model, and so any that holds it, cannot be stored.
    void refuse() { m_isRefused = true; }

    void flag(bool value) { integer(value); }
    void integer(int value);
    /// The length of a list whose items follow.
    void count(std::size_t length);
    /// A float comes back exactly too.
    void real(double value);
    void integers(std::span<const int> values);
    void floats(std::span<const float> values);
    void doubles(std::span<const double> values);
    void matrix(MatrixView values);
    void bytes(std::string_view values);
    void presentClasses(const PresentClasses& present);

    /// Nothing after refuse().
    std::optional<QByteArray> result() const;

private:
    void append(std::span<const std::byte> raw);

    QByteArray m_bytes;
    bool m_isRefused = false;
};

} // namespace cawpe
