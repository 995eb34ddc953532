#pragma once

#include "core/charts/report.h"
#include "ui/charts/figure_export.h"
#include "ui/widgets/edits_keeper.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QMenu;
class QPushButton;
class QScrollArea;

namespace cawpe {

class ExportForm;

/// The one way out for every chart, with a preview drawn as the file will be. It deletes itself on closing.
class ExportDialog : public QDialog {
public:
    /// Of several charts the user picks one, or joins them as panels. There is at least one.
    ExportDialog(std::vector<Report::Figure> figures, QWidget* parent, EditsKeeper* keeper = nullptr);

private:
    void addChooser();
    void showEdits();
    void refit();
    void updatePreview();
    void save();
    void copy();
    void reportingFailure(const std::function<void()>& action);
    const Report::Figure& chosen() const;
    /// The chosen chart with its edits, as a file of that format holds it.
    Chart chosenAs(const QString& format) const;
    bool focusNextPrevChild(bool next) override;
    void resizeEvent(QResizeEvent* event) override;

    std::vector<Report::Figure> m_figures;
    EditsKeeper* m_keeper;
    EditsByChart m_edits;
    Chart m_figure;
    FigureFit m_fit;
    bool m_editsAreForPaper = false;
    QComboBox* m_chooser = nullptr;
    QMenu* m_panels;
    ExportForm* m_form;
    QScrollArea* m_editsArea;
    QLabel* m_preview;
    QLabel* m_caption;
    QLabel* m_summary;
    QLabel* m_problem;
    QPushButton* m_useBetterSize;
};

} // namespace cawpe
