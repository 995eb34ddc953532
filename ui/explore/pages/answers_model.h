#pragma once

#include "core/explore/predict_charts.h"

#include <QAbstractTableModel>

namespace cawpe {

/// A new file's rows: line, predicted class, actual class, and one probability a class.
class AnswersModel : public QAbstractTableModel {
public:
    enum Field { Line, Predicted, Actual, FirstClass };

    using QAbstractTableModel::QAbstractTableModel;

    /// Returns true if the rows changed. If only their probabilities did, the view keeps its place.
    bool setAnswers(std::shared_ptr<const FileAnswers> answers);
    const std::shared_ptr<const FileAnswers>& answers() const { return m_answers; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::shared_ptr<const FileAnswers> m_answers;
};

} // namespace cawpe
