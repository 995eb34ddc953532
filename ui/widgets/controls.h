#pragma once

#include <QLabel>

#include <functional>

class QComboBox;
class QPushButton;
class QToolButton;

namespace cawpe {

/// Qt reads a tooltip as HTML if it looks like it. This keeps it literal, and wraps it.
QString literalTip(const QString& text);
/// For menus, buttons and tabs, which read & as a shortcut.
QString literalCaption(QString text);

/// Never reads its text as HTML. Roles: "title", "heading", "section", "quiet", "figure", "bad".
QLabel* label(const QString& text = {}, const char* role = "");
QLabel* wrappedLabel(const QString& text = {}, const char* role = "");
/// Roles: "primary", "flat", "chip".
QPushButton* button(const QString& caption, const std::function<void()>& onClick = {}, const char* role = "");
/// `name` is the tooltip and the accessible name.
QToolButton* iconButton(const QString& iconName, const QString& name, const std::function<void()>& onClick = {});
/// `onChoice` hears only of the user's choices. Long items do not widen the box.
QComboBox* comboBox(const QString& accessibleName, const QStringList& items, const std::function<void(int)>& onChoice);
/// Leaves the box alone if it already has these items, so that an open list stays open.
void setItems(QComboBox* box, const QStringList& items, int current);

/// One line that shortens to fit, and then shows its whole text as a tooltip.
class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(const QString& text = {}, const char* role = "");
    QSize minimumSizeHint() const override;

private:
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;
};

} // namespace cawpe
