#pragma once

#include "ui/explore/session/document.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QSpinBox;

namespace cawpe {

/// How rows are held out, and the seed.
class ProtocolControl : public QWidget {
public:
    explicit ProtocolControl(Document& document);
    void refresh();

private:
    void chooseKind(int index);
    void takeNumbers();
    Protocol present() const;

    Document& m_document;
    QComboBox* m_kind;
    QLabel* m_countName;
    QSpinBox* m_count;
    /// The repeats of a cross-validation, or the percentage that a resample tests.
    QLabel* m_extraName;
    QSpinBox* m_extra;
    QSpinBox* m_seed;
    QLabel* m_note;
};

} // namespace cawpe
