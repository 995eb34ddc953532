#pragma once

#include "ui/explore/session/document.h"

#include <QWidget>

class QComboBox;
class QHBoxLayout;
class QLabel;
class QSpinBox;

namespace cawpe {

/// Shows how the file was read, in controls that read it again in another way. Only those that apply are shown.
class ReadingBar : public QWidget {
public:
    explicit ReadingBar(Document& document);
    void refresh();

private:
    /// `choose` puts the chosen item into the options.
    QComboBox* addChoice(const QString& name, const std::function<void(ReadOptions&, int)>& choose);
    void reread(const std::function<void(ReadOptions&)>& change);
    void showSeparator(char separator);

    Document& m_document;
    QHBoxLayout* m_row;
    QLabel* m_format;
    QComboBox* m_sheet;
    QComboBox* m_separator;
    QComboBox* m_decimal;
    QComboBox* m_header;
    QComboBox* m_samples;
    QComboBox* m_dates;
    QComboBox* m_encoding;
    QSpinBox* m_firstLine;
};

} // namespace cawpe
