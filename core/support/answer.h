#pragma once

#include "core/support/error.h"

#include <optional>

namespace cawpe {

/// A result is still being worked out. Whoever shows it says so, and is asked again when it is ready.
class Pending : public std::exception {
public:
    const char* what() const noexcept override { return "Working…"; }
};

/// There is no such result for this data or these settings. Nothing has gone wrong.
class NotApplicable : public Error {
public:
    using Error::Error;
};

enum class AnswerState { Ready, Pending, NotApplicable, Failed };

/// A value, or the reason why there is none.
template <typename T>
struct Answer {
    AnswerState state = AnswerState::Ready;
    std::optional<T> value;
    /// For the user, unless the value is ready.
    QString message;
};

/// What `work()` returns, or why it did not. Only a stop is thrown on.
template <typename Work>
Answer<std::invoke_result_t<Work>> answerOf(Work work)
{
    try {
        return {.value = work()};
    } catch (const Cancelled&) {
        throw;
    } catch (const Pending& pending) {
        return {.state = AnswerState::Pending, .message = pending.what()};
    } catch (const NotApplicable& reason) {
        return {.state = AnswerState::NotApplicable, .message = reason.message()};
    } catch (...) {
        return {.state = AnswerState::Failed, .message = describe(std::current_exception())};
    }
}

} // namespace cawpe
