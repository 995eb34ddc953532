#pragma once

#include "ui/charts/chart_export.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QFontComboBox;
class QFormLayout;
class QSpinBox;

namespace cawpe {

/// The controls for a chart's size and look. They start as they were last left.
class ExportForm : public QWidget {
    Q_OBJECT
public:
    ExportForm();

    ExportSettings settings() const;
    QString format() const;
    void setSize(QSizeF millimetres);
    void remember() const;
    /// For further rows.
    QFormLayout* form() const { return m_form; }

signals:
    void changed();

private:
    void showSettings(const ExportSettings& settings);
    void applyPreset(int index);
    void edited();
    bool inPixels() const;

    QFormLayout* m_form;
    QComboBox* m_format;
    QComboBox* m_preset;
    QDoubleSpinBox* m_width;
    QDoubleSpinBox* m_height;
    QComboBox* m_unit;
    QSpinBox* m_dpi;
    QFontComboBox* m_font;
    QDoubleSpinBox* m_points;
    QComboBox* m_scheme;
    QCheckBox* m_paper;
    ExportSettings m_settings;
    bool m_showing = false;
};

} // namespace cawpe
