#include "core/explore/answer_table.h"

#include "core/support/text.h"

#include <QCollator>

namespace cawpe {
namespace {

using Kind = AnswerTable::Kind;

/// More would push the file's own columns out of sight, so only the answer's probability is shown.
constexpr int MostProbabilityColumns = 4;

std::vector<AnswerTable::Field> fieldsOf(const FileAnswers& file)
{
    std::vector<AnswerTable::Field> fields{{.kind = Kind::Line}, {.kind = Kind::Predicted}};
    if (file.rows->labelledCount() > 0)
        fields.push_back({.kind = Kind::Actual});
    const int classes = file.rows->data.classCount();
    if (classes > MostProbabilityColumns) {
        fields.push_back({.kind = Kind::ProbabilityOfAnswer});
    } else {
        for (const int label : classes == 2 ? std::vector{file.positive} : indices(classes))
            fields.push_back({.kind = Kind::Probability, .index = label});
    }
    for (int column = 0; column < file.table->columnCount(); ++column)
        fields.push_back({.kind = Kind::Cells, .index = column});
    return fields;
}

/// Each name's place in alphabetical order, with "row 9" before "row 10".
std::vector<int> ranksOf(const QStringList& names)
{
    QCollator collator(QLocale::English);
    collator.setNumericMode(true);
    std::vector<int> order = indices(int(names.size()));
    std::ranges::stable_sort(order, [&](int a, int b) { return collator(names[a], names[b]); });
    std::vector<int> ranks(order.size());
    for (int place = 0; place < std::ssize(order); ++place)
        ranks[order[place]] = place;
    return ranks;
}

} // namespace

AnswerTable::AnswerTable(std::shared_ptr<const FileAnswers> answers, const AnswerFilter& filter,
                         const Progress& progress)
    : m_file(std::move(answers)), m_fields(fieldsOf(*m_file))
{
    const int rows = m_file->table->rowCount();
    for (int row = 0; row < rows; ++row) {
        progress.report(double(row) / rows);
        if (passes(filter, row))
            m_rows.push_back(row);
    }
    if (filter.sortColumn >= 0 && filter.sortColumn < std::ssize(m_fields))
        sort(m_fields[filter.sortColumn], filter.descending);
}

bool AnswerTable::isWrong(int row) const
{
    const int actual = m_file->rows->truth[row];
    return actual >= 0 && actual != m_file->answers.decided[row];
}

bool AnswerTable::passes(const AnswerFilter& filter, int row) const
{
    if ((filter.answer && filter.answer != m_file->answers.decided[row]) || (filter.onlyWrong && !isWrong(row)))
        return false;
    return filter.search.isEmpty() || std::ranges::any_of(m_fields, [&](Field field) {
               return field.kind == Kind::Cells && text(field, row).contains(filter.search, Qt::CaseInsensitive);
           });
}

QString AnswerTable::heading(Field field) const
{
    switch (field.kind) {
    case Kind::Line:
        return tr("Line");
    case Kind::Predicted:
        return tr("Predicted");
    case Kind::Actual:
        return tr("Actual");
    case Kind::Probability:
        return fill(tr("P(%1)"), m_file->rows->classes[field.index]);
    case Kind::ProbabilityOfAnswer:
        return tr("Probability");
    case Kind::Cells:
        break;
    }
    return m_file->table->columns[field.index]->name();
}

int AnswerTable::classOf(Field field, int row) const
{
    if (field.kind == Kind::Predicted || field.kind == Kind::ProbabilityOfAnswer)
        return m_file->answers.decided[row];
    if (field.kind == Kind::Actual)
        return m_file->rows->truth[row];
    return field.kind == Kind::Probability ? field.index : -1;
}

QString AnswerTable::text(Field field, int row) const
{
    if (field.kind == Kind::Line)
        return QString::number(m_file->table->lines[row]);
    if (field.kind == Kind::Cells)
        return m_file->table->writtenText(field.index, row);
    if (field.kind == Kind::Predicted || field.kind == Kind::Actual)
        return m_file->rows->classes.value(classOf(field, row));
    return percent(m_file->answers.probabilities(row, classOf(field, row)));
}

/// One for each of the file's rows, and Missing for an empty cell.
std::vector<double> AnswerTable::sortKeys(Field field) const
{
    const Column* cells = field.kind == Kind::Cells ? m_file->table->columns[field.index].get() : nullptr;
    const std::vector<int> ranks = ranksOf(cells ? cells->categories() : m_file->rows->classes);
    const auto keyOf = [&](int row) -> double {
        if (field.kind == Kind::Line)
            return row;
        if (cells)
            return cells->isCategorical() && !cells->isMissing(row) ? ranks[int((*cells)[row])] : (*cells)[row];
        const int label = classOf(field, row);
        if (field.kind == Kind::Predicted || field.kind == Kind::Actual)
            return label < 0 ? Missing : ranks[label];
        return m_file->answers.probabilities(row, label);
    };
    std::vector<double> keys(m_file->table->rowCount());
    for (const int row : m_rows)
        keys[row] = keyOf(row);
    return keys;
}

void AnswerTable::sort(Field field, bool descending)
{
    /// Whole numbers above this, such as long order numbers, may share one double.
    constexpr double LargestExact = 1e15;
    const std::vector<double> keys = sortKeys(field);
    const auto isBelow = [&](int a, int b) {
        return keys[a] == keys[b] && keys[a] > LargestExact ? text(field, a) < text(field, b) : keys[a] < keys[b];
    };
    const auto empty =
        std::stable_partition(m_rows.begin(), m_rows.end(), [&](int row) { return !std::isnan(keys[row]); });
    std::stable_sort(m_rows.begin(), empty, [&](int a, int b) { return descending ? isBelow(b, a) : isBelow(a, b); });
}

std::shared_ptr<const AnswerTable> answerTable(const View& view, const std::shared_ptr<const FileAnswers>& answers,
                                               const AnswerFilter& filter)
{
    constexpr double SecondsACell = 5e-7;
    const Table& table = *answers->table;
    const double seconds = SecondsACell * table.rowCount() * (filter.search.isEmpty() ? 1 : table.columnCount());
    return view.queries->get(
        {seconds},
        [](const Progress& progress, const auto& file, const AnswerFilter& wanted) {
            return AnswerTable(file, wanted, progress);
        },
        answers, filter);
}

} // namespace cawpe
