#pragma once

#include <QLineEdit>

#include <functional>

namespace cawpe {

/// Alpha as a typed number, or "inf". Text that is neither is put back as it was.
class AlphaEdit : public QLineEdit {
public:
    explicit AlphaEdit(std::function<void(double)> onEntry);
    /// Leaves alone what the user is typing.
    void setAlpha(double alpha);

private:
    double m_alpha = 0;
};

} // namespace cawpe
