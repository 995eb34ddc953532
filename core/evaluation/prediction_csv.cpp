#include "core/evaluation/prediction_csv.h"

#include "core/support/files.h"
#include "core/support/text_table.h"

#include <QIODevice>

namespace cawpe {
namespace {

void writeLines(const QStringList& header, int count, const std::function<QStringList(int)>& cellsOf,
                const TextSink& sink)
{
    QString text = csvLine(header);
    for (int i = 0; i < count; ++i) {
        text += csvLine(cellsOf(i));
        if (text.size() > 1 << 16)
            sink(std::exchange(text, {}));
    }
    sink(text);
}

QStringList answerCells(const QStringList& classes, std::span<const float> probabilities, int decided)
{
    QStringList cells{classes[decided]};
    for (const float probability : probabilities)
        cells << QString::number(probability, 'g', 7);
    return cells;
}

void saveText(const QString& path, const std::function<void(const TextSink&)>& write)
{
    saveAtomically(path, [&](QIODevice& device) { write([&](const QString& text) { device.write(text.toUtf8()); }); });
}

} // namespace

void writePredictionsCsv(const QStringList& classes, const EnsembleAnswers& answers, const Table* rows,
                         const TextSink& sink)
{
    QStringList header = QStringList{"predicted"} + classes;
    if (rows) {
        header << "line";
        std::ranges::transform(rows->columns, std::back_inserter(header), &Column::name);
    }
    const auto cellsOf = [&](int row) {
        QStringList cells = answerCells(classes, answers.probabilities.row(row), answers.decided[row]);
        if (rows) {
            cells << QString::number(rows->lines[row]);
            for (const ColumnPtr& column : rows->columns)
                cells << column->text(row);
        }
        return cells;
    };
    writeLines(header, answers.probabilities.rows(), cellsOf, sink);
}

void savePredictions(const QString& path, const QStringList& classes, const EnsembleAnswers& answers, const Table& rows)
{
    saveText(path, [&](const TextSink& sink) { writePredictionsCsv(classes, answers, &rows, sink); });
}

void saveHeldOutPredictions(const QString& path, const Outcome& outcome)
{
    const Plan& plan = outcome.plan();
    const Dataset& data = plan.data();
    std::vector<int> order = indices(plan.caseCount());
    std::ranges::stable_sort(order, {}, [&](int index) { return plan.caseRows()[index]; });
    const QStringList header = QStringList{"line", "split", "actual", "predicted"} + data.classes;
    const bool hasTwoFiles = data.givenTrainRows > 0;
    const auto cellsOf = [&](int i) {
        const int row = plan.caseRows()[order[i]];
        QStringList cells{QString::number(data.line(row)), QString::number(plan.splitOfCase(order[i]) + 1),
                          data.classes[data.labels[row]]};
        if (hasTwoFiles)
            cells.prepend(row < data.givenTrainRows ? "train" : "test");
        return cells + answerCells(data.classes, outcome.cases.row(order[i]), outcome.decided[order[i]]);
    };
    saveText(path, [&](const TextSink& sink) {
        writeLines(hasTwoFiles ? QStringList{"file"} + header : header, plan.caseCount(), cellsOf, sink);
    });
}

} // namespace cawpe
