#pragma once

#include "core/learn/sandbox.h"
#include "ui/learn/scene_player.h"

#include <QWidget>

class QButtonGroup;
class QLabel;
class QPushButton;

namespace cawpe {
class ChartCard;
class Document;
struct ChartPointer;
} // namespace cawpe

namespace cawpe::lessons {

class ControlPanel;

/// A plane to paint on, with the members' regions and weights beside it.
class SandboxView : public QWidget {
public:
    SandboxView(Document& document, QWidget* leading);

    const Sandbox& sandbox() const { return m_sandbox; }

private:
    QLayout* buildBrushes();
    QWidget* buildSide(QWidget* leading);
    void stroke(const ChartPointer& pointer);
    void remember();
    void undo();
    void refresh();
    bool event(QEvent* event) override;

    Sandbox m_sandbox;
    std::vector<Sandbox> m_history;
    /// The control that was moved last. A run of moves is undone at once.
    QString m_lastKey;
    ScenePlayer m_player;
    ChartCard* m_canvas;
    ChartCard* m_members;
    ChartCard* m_weights;
    QButtonGroup* m_brushes;
    std::vector<ControlPanel*> m_panels;
    QPushButton* m_undo = nullptr;
    QPushButton* m_explore;
    QLabel* m_count;
};

} // namespace cawpe::lessons
