#pragma once

#include <QFrame>

class QHBoxLayout;
class QLabel;
class QVBoxLayout;

namespace cawpe {

/// A titled box on a page.
class Card : public QFrame {
public:
    explicit Card(const QString& title = {}, QWidget* body = nullptr);

    void setTitle(const QString& title);
    /// Puts a control in the header, after those already there.
    void addControl(QWidget* control);
    /// Puts a widget below those already there.
    void addBody(QWidget* body, int stretch = 1);

protected:
    /// Puts a button at the header's far end.
    void addCornerButton(QWidget* button);
    QLabel* titleLabel() const { return m_title; }

private:
    QLabel* m_title;
    QHBoxLayout* m_controls;
    QHBoxLayout* m_header;
    QVBoxLayout* m_column;
};

} // namespace cawpe
