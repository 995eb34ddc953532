#pragma once

#include "ui/explore/session/document.h"

#include <QMenu>

namespace cawpe {

/// The repairs that can be made to the open table, and those that have been, each of which can be taken back.
class RepairMenu : public QMenu {
public:
    /// `chosenColumn` gives the index of the column that is selected, or -1.
    RepairMenu(Document& document, std::function<int()> chosenColumn, QWidget* parent);

private:
    void offer();
    void offerSelection();
    void offerRemovals();
    QAction* addRepair(const QString& caption, const std::function<void(Repairs&)>& change);

    Document& m_document;
    std::function<int()> m_chosenColumn;
};

} // namespace cawpe
