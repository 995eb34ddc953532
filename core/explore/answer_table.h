#pragma once

#include "core/explore/figures/predict_charts.h"

namespace cawpe {

/// Which of a predicted file's rows are listed, and in what order.
struct AnswerFilter {
    /// Only the rows with this answer.
    std::optional<int> answer;
    bool onlyWrong = false;
    /// Text that one of the row's cells holds, in any case.
    QString search;
    int sortColumn = 0;
    bool descending = false;

    bool operator==(const AnswerFilter&) const = default;
};

/// A predicted file as the Predict page lists it: line, answer, actual class, probabilities, and the file's columns.
class AnswerTable {
public:
    enum class Kind { Line, Predicted, Actual, Probability, ProbabilityOfAnswer, Cells };

    /// One column of the table.
    struct Field {
        Kind kind;
        /// The class of a probability, or the file's column.
        int index = 0;
    };

    AnswerTable(std::shared_ptr<const FileAnswers> answers, const AnswerFilter& filter, const Progress& progress = {});

    const FileAnswers& file() const { return *m_file; }
    const std::vector<Field>& fields() const { return m_fields; }
    /// The file's rows that pass the filter, sorted.
    const std::vector<int>& rows() const { return m_rows; }
    bool isWrong(int row) const;
    QString heading(Field field) const;
    QString text(Field field, int row) const;
    /// The class that a cell names, or whose probability it is. Otherwise -1.
    int classOf(Field field, int row) const;

private:
    bool passes(const AnswerFilter& filter, int row) const;
    std::vector<double> sortKeys(Field field) const;
    void sort(Field field, bool descending);

    std::shared_ptr<const FileAnswers> m_file;
    std::vector<Field> m_fields;
    std::vector<int> m_rows;
};

/// Throws Pending while a long table is being searched or sorted.
std::shared_ptr<const AnswerTable> answerTable(const View& view, const std::shared_ptr<const FileAnswers>& answers,
                                               const AnswerFilter& filter);

} // namespace cawpe
