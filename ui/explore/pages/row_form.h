#pragma once

#include "core/explore/figures/predict_charts.h"

#include <QWidget>

class QComboBox;
class QLineEdit;
class QScrollArea;
class QSlider;

namespace cawpe {

/// One row's cells, to be typed or slid. Of very many features, the search finds those that are not shown.
class RowForm : public QWidget {
public:
    /// `onEdit` hears only of the user's changes.
    explicit RowForm(std::function<void()> onEdit);

    /// Starts from the typical row. `data` may be null.
    void setData(DatasetPtr data, std::vector<FeatureGuide> guides);
    const DatasetPtr& data() const { return m_data; }
    const std::vector<double>& cells() const { return m_cells; }
    /// `rows` has the features of data().
    void takeRow(const Dataset& rows, int row);
    void takeTypicalRow();

private:
    struct Field {
        int feature;
        QComboBox* box = nullptr;
        QSlider* slider = nullptr;
        QLineEdit* edit = nullptr;
    };

    void rebuild();
    QComboBox* categoryBox(int feature);
    void makeNumberControls(Field& field);
    void showCell(const Field& field) const;
    void edit(int feature, double cell);

    std::function<void()> m_onEdit;
    QLineEdit* m_search;
    QScrollArea* m_area;
    DatasetPtr m_data;
    std::vector<FeatureGuide> m_guides;
    std::vector<double> m_cells;
    std::vector<Field> m_fields;
};

} // namespace cawpe
