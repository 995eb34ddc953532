#pragma once

#include "core/charts/report.h"
#include "ui/charts/chart_export.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QLineEdit;

namespace cawpe {

class ExportForm;

/// The one way out for every chart, with a preview drawn as the file will be. It deletes itself on closing.
class ExportDialog : public QDialog {
public:
    /// Of several charts the user picks one. There is at least one.
    ExportDialog(std::vector<Report::Figure> figures, QWidget* parent);

private:
    void showChart();
    void updatePreview();
    void save();
    void copy();
    void reportingFailure(const std::function<void()>& action);
    Chart editedChart() const;
    void resizeEvent(QResizeEvent* event) override;

    std::vector<Report::Figure> m_figures;
    QComboBox* m_chooser;
    ExportForm* m_form;
    QLineEdit* m_title;
    QLineEdit* m_subtitle;
    QLineEdit* m_xTitle;
    QLineEdit* m_yTitle;
    QLabel* m_preview;
    QLabel* m_summary;
    QLabel* m_problem;
};

} // namespace cawpe
