#pragma once

#include "ui/explore/pages/page_list.h"

class QStackedWidget;
class QTabBar;

namespace cawpe {

/// The side panel, the pages and the status line.
class ExploreMode : public QWidget {
public:
    explicit ExploreMode(Document& document);
    void showPage(const QString& id);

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
};

} // namespace cawpe
