#include "ui/explore/pages/answers_model.h"

#include "core/support/text.h"
#include "ui/widgets/theme.h"

namespace cawpe {

bool AnswersModel::setAnswers(std::shared_ptr<const FileAnswers> answers)
{
    if (answers == m_answers)
        return false;
    if (answers && m_answers && answers->rows == m_answers->rows) {
        m_answers = std::move(answers);
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
        return false;
    }
    beginResetModel();
    m_answers = std::move(answers);
    endResetModel();
    return true;
}

int AnswersModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() || !m_answers ? 0 : m_answers->answers.probabilities.rows();
}

int AnswersModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() || !m_answers ? 0 : FirstClass + m_answers->answers.probabilities.cols();
}

QVariant AnswersModel::data(const QModelIndex& index, int role) const
{
    const NewRows& rows = *m_answers->rows;
    const std::span<const float> probabilities = m_answers->answers.probabilities.row(index.row());
    const int decided = m_answers->answers.decided[index.row()];
    if (index.column() == Line || index.column() >= FirstClass) {
        const int label = index.column() - FirstClass;
        if (role == Qt::DisplayRole)
            return label < 0 ? QString::number(rows.data.line(index.row())) : percent(probabilities[label]);
        return role == Qt::ForegroundRole && label != decided ? screenStyle().quietText() : QVariant();
    }
    const int label = index.column() == Predicted ? decided : rows.truth[index.row()];
    if (role == Qt::DisplayRole)
        return rows.classes.value(label);
    if (role == Qt::DecorationRole && label >= 0)
        return swatch(Ink::ofClass(label));
    return role == Qt::ForegroundRole && label != decided ? screenStyle().colour({Ink::Bad}) : QVariant();
}

QVariant AnswersModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole || !m_answers)
        return {};
    return (QStringList{tr("Line"), tr("Predicted"), tr("Actual")} + m_answers->rows->classes).value(section);
}

} // namespace cawpe
