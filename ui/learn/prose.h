#pragma once

#include <QLabel>
#include <QPushButton>

namespace cawpe::lessons {

/// Wrapped Markdown, set for reading. Its pictures fit its width.
class Prose : public QLabel {
public:
    /// `kind` picks its size in lessonStyleSheet().
    explicit Prose(const char* kind = "body");

    /// Empty text hides it.
    void setMarkdown(const QString& markdown);
    const QString& markdown() const { return m_markdown; }

private:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void render();

    QString m_markdown;
};

/// A button that holds a layout of other widgets, so that its text can wrap.
class PanelButton : public QPushButton {
public:
    PanelButton(QLayout* content, const std::function<void()>& onClick);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;
};

/// The sizes of a lesson's text and controls, enlarged by `scale`.
QString lessonStyleSheet(double scale);

} // namespace cawpe::lessons
