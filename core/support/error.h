#pragma once

#include <QString>

#include <exception>
#include <stop_token>

namespace cawpe {

/// A failure with a message written for the user: the cause, the value and, where there is one, the remedy.
class Error : public std::exception {
public:
    explicit Error(const QString& message) : m_utf8(message.toUtf8()) {}
    const char* what() const noexcept override { return m_utf8.constData(); }
    QString message() const { return QString::fromUtf8(m_utf8); }

private:
    QByteArray m_utf8;
};

/// The user's file or request is at fault. The command exits with status 2.
class InputError : public Error {
public:
    using Error::Error;
};

/// Unwinds work whose result is no longer wanted.
class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "Stopped"; }
};

inline void throwIfStopped(const std::stop_token& stop)
{
    if (stop.stop_requested())
        throw Cancelled();
}

/// What to tell the user about any exception.
QString describe(const std::exception_ptr& failure);

} // namespace cawpe
