#pragma once

#include <memory>
#include <mutex>

namespace cawpe {

/// A place for a result that is worked out after its owner was made. Copies share it, and any thread may use it.
template <typename T>
class Memo {
public:
    /// Null until one is kept.
    std::shared_ptr<const T> get() const
    {
        const std::scoped_lock lock(m_state->mutex);
        return m_state->value;
    }

    std::shared_ptr<const T> keep(T value) const
    {
        auto kept = std::make_shared<const T>(std::move(value));
        const std::scoped_lock lock(m_state->mutex);
        return m_state->value = std::move(kept);
    }

private:
    struct State {
        std::mutex mutex;
        std::shared_ptr<const T> value;
    };

    std::shared_ptr<State> m_state = std::make_shared<State>();
};

} // namespace cawpe
