#pragma once

#include "core/learn/sandbox.h"
#include "ui/learn/scene_player.h"

#include <QWidget>

class QButtonGroup;
class QLabel;
class QPushButton;

namespace cawpe {
class Banner;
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
    /// Takes the place of what is there, as one step that can be undone.
    void load(Sandbox sandbox, const QString& path);
    /// Asks where. False if nothing was saved.
    bool save();
    /// Whether points were painted, or a saved sandbox was changed, with no save since.
    bool hasUnsavedWork() const;

private:
    QLayout* buildBrushes();
    QWidget* buildSide(QWidget* leading);
    void stroke(const ChartPointer& pointer);
    void remember();
    void undo();
    void refresh();
    void setFullScreen(bool isFull);
    bool eventFilter(QObject* watched, QEvent* event) override;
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
    Banner* m_banner;
    QPushButton* m_memberButton = nullptr;
    QPushButton* m_fullScreen = nullptr;
    /// All that it shows. On the full screen this is a window of its own.
    QWidget* m_body;
    QString m_fileName = "points.sandbox";
    /// What the file held when it was last read or written. Empty if there is no file.
    QByteArray m_savedContent;
};

} // namespace cawpe::lessons
