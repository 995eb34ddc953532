#pragma once

#include <QFrame>

#include <functional>

class QHBoxLayout;
class QLabel;

namespace cawpe {

/// A message in place, with the controls that mend its cause. Hidden while it has no text.
class Banner : public QFrame {
public:
    enum class Tone { Info, Warning, Problem };

    struct Action {
        QString caption;
        std::function<void()> run;
    };

    Banner();
    /// Empty text hides it. `onClose` adds a close button.
    void setMessage(Tone tone, const QString& text, std::vector<Action> actions = {},
                    std::function<void()> onClose = {});
    QString text() const;

private:
    QLabel* m_text;
    QHBoxLayout* m_buttons;
    QWidget* m_close;
    std::vector<Action> m_actions;
    std::function<void()> m_onClose;
};

} // namespace cawpe
