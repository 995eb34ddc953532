#pragma once

#include "ui/explore/pages/page_list.h"
#include "ui/shell/mode.h"

class QStackedWidget;
class QTabBar;

namespace cawpe {

/// The side panel, the pages and the status line.
class ExploreMode : public QWidget, public Mode {
public:
    explicit ExploreMode(Document& document);
    void showPage(const QString& id);

    QWidget* widget() override { return this; }
    void save(bool askName) override;
    void open(const QString& path) override { m_document.open(path); }
    QString documentName() const override { return m_document.name(); }
    bool isModified() const override { return m_document.isModified(); }
    QUndoStack* undoStack() override { return &m_document.session().undoStack(); }
    bool mayClose() override;

private:
    void showVisibleTab(int place);
    void showTab(int index);
    void refresh();

    Document& m_document;
    std::vector<PageSpec> m_specs = pageSpecs();
    std::vector<QWidget*> m_pages;
    QTabBar* m_tabs;
    QStackedWidget* m_stack;
    QWidget* m_byHand;
    /// Set for the one attempt to close that follows the user's answer about unsaved work.
    bool m_closeIsAgreed = false;
};

} // namespace cawpe
