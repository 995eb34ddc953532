#include "core/study/analysis/score_reading.h"

#include "core/data/quantities.h"
#include "core/statistics/equivalence.h"
#include "core/statistics/intervals.h"
#include "core/support/error.h"
#include "core/support/text.h"

#include <QRegularExpression>
#include <QSet>

namespace cawpe {
namespace {

/// Every pair is tested, which takes the square of this.
constexpr int MostColumnsToCompare = 500;
/// Fewer scores than this may count upwards by chance.
constexpr int FewestRowsInACounter = 6;
constexpr int FewestRowsBehindAMean = 4;
/// A row of means lies within this many standard deviations of the means, as well as within rounding.
constexpr double MostDeviationsOfAMean = 0.02;

const QRegularExpression NameHeading("^(data ?sets?|data|problems?|tasks?|names?)( names?)?$");
const QRegularExpression IdHeading(R"(^(|#|no|nr|num|number|row|unnamed \d+|level \d+|(.* )?(id|index|idx)|did|tid)$)");
const QRegularExpression SizeHeading("^(n|(# ?|n |num |no |number )?(of )?(rows|cases|instances|samples|size|features|"
                                     "attributes|atts|dimensions|length|classes)|train|test|(train|test) size)$");
const QRegularExpression
    SummaryHeading("^(mean|average|avg|median|best|max|min|std|sd|total|diff|difference|p|p value)$");
const QRegularExpression
    SummaryRowName("^(# ?)?((mean|average|avg|ave|median|overall|total)( (of )?(ranks?|ranking|scores?|"
                   "acc|accuracy|errors?|auc|f1|loss|wins|all))?|sum|ranks?|wins?|losses|ties|best|std|sd|"
                   "std dev|stdev|standard deviation|min|max|p value|w [tld] [tld]|wins? \\w+ \\w+)$");
const QRegularExpression
    LossHeading(R"(\b(errors?|err|loss|losses|logloss|nll|brier|rmse|mse|mae|runtime|seconds)\b|\btimes?( m?s)?$)");
/// Stricter, because a file is often named for its subject.
const QRegularExpression LossFileName(R"(\b(errors?|log ?loss|nll|brier|rmse)( rates?| scores)? \w+$)");
const QRegularExpression GainHeading(R"(\b(acc|accuracy|accuracies|auc|auroc|f1|precision|recall|kappa|mcc)\b)");

/// Matches against the text's words, in lower case and one space apart: "taskID" and "Task_id" are both "task id".
bool says(QString text, const QRegularExpression& pattern)
{
    static const QRegularExpression breaks(R"([^\p{L}\p{N}#]+|(?<=\p{Ll})(?=\p{Lu}))");
    return text.replace(breaks, " ").simplified().toLower().contains(pattern);
}

/// A score may be starred, or followed by its spread or its rank, as in "0.81 ± 0.02" and "0.81 (2)".
Quantities numbersIn(const Column& column)
{
    static const QRegularExpression decoration(R"(\*|\s*(±|\+/?-|\().*$)");
    const Quantities categories = quantitiesOf(QStringList(column.categories()).replaceInStrings(decoration, {}));
    Quantities numbers{.unit = column.isCategorical() ? categories.unit : column.type().unit};
    for (int row = 0; row < column.size(); ++row)
        numbers.values.push_back(column.isCategorical() && !column.isMissing(row) ? categories.values[int(column[row])]
                                                                                  : column[row]);
    return numbers;
}

/// The numbers in the first `rows` rows.
std::vector<double> presentNumbers(const Column& column, int rows)
{
    std::vector<double> values = numbersIn(column).values;
    values.resize(rows);
    std::erase_if(values, [](double value) { return std::isnan(value); });
    return values;
}

bool holdsText(const Column& column)
{
    int present = 0;
    for (int row = 0; row < column.size(); ++row)
        present += !column.isMissing(row);
    return present == 0 || column.type().isDate || 2 * std::ssize(presentNumbers(column, column.size())) < present;
}

bool isCounter(const std::vector<double>& values)
{
    return !values.empty() && (values.front() == 0 || values.front() == 1) &&
           std::ranges::adjacent_find(values, [](double a, double b) { return b != a + 1; }) == values.end();
}

bool areShares(const std::vector<double>& values)
{
    return std::ranges::none_of(values, [](double value) { return value < 0 || value > 1; });
}

bool areWhole(const std::vector<double>& values)
{
    return std::ranges::all_of(values, [](double value) { return value == std::floor(value); });
}

/// The part that each row and column of a table plays.
class Layout {
public:
    explicit Layout(const Table& table) : m_table(table), m_names(findNames()), m_rows(table.rowCount())
    {
        while (m_rows > 0 && isNamedAsSummary(m_rows - 1))
            --m_rows;
        findScores();
        const auto endsInMean = [this](const Column* column) { return endsInItsMean(*column); };
        if (m_rows > FewestRowsBehindAMean && !m_scores.empty() && std::ranges::all_of(m_scores, endsInMean))
            --m_rows;
    }

    int datasetCount() const { return m_rows; }
    const Column* names() const { return m_names; }
    const std::vector<const Column*>& scores() const { return m_scores; }

    QString rowName(int row) const
    {
        return m_names && !m_names->isMissing(row) ? m_names->text(row) : fill(tr("line %1"), m_table.lines[row]);
    }

private:
    bool isId(int index) const
    {
        const Column& column = *m_table.columns[index];
        const std::vector<double> values = presentNumbers(column, column.size());
        const bool isUnnamed = index == 0 && m_table.layout.hasHeader && m_table.marksOf(index).isUnnamed;
        return (areWhole(values) && (isUnnamed || says(column.name(), IdHeading))) ||
               (isCounter(values) && (index == 0 || std::ssize(values) >= FewestRowsInACounter));
    }

    const Column* findNames() const
    {
        const auto isText = [&](int i) { return holdsText(*m_table.columns[i]); };
        const auto namesEachRow = [&](int i) {
            const Column& column = *m_table.columns[i];
            return isText(i) && column.categories().size() == column.size();
        };
        const std::vector<std::function<bool(int)>> preferences{
            [&](int i) { return says(m_table.columns[i]->name(), NameHeading); }, namesEachRow,
            [&](int i) { return i == 0 && isText(i); }, [&](int i) { return isId(i); }};
        for (const std::function<bool(int)>& fits : preferences) {
            for (int i = 0; i < m_table.columnCount(); ++i) {
                if (fits(i))
                    return m_table.columns[i].get();
            }
        }
        return nullptr;
    }

    bool isNamedAsSummary(int row) const
    {
        const Column& first = *m_table.columns.front();
        return says(rowName(row), SummaryRowName) || says(first.text(row), SummaryRowName);
    }

    void findScores()
    {
        for (int i = 0; i < m_table.columnCount(); ++i) {
            const Column& column = *m_table.columns[i];
            const bool isSize = says(column.name(), SizeHeading) && areWhole(presentNumbers(column, m_rows));
            if (&column != m_names && !holdsText(column) && !isId(i) && !isSize && !says(column.name(), SummaryHeading))
                m_scores.push_back(&column);
        }
        // Whatever their headings, whole numbers above 1 are no scores where the others are shares.
        const auto holdsCounts = [this](const Column* column) {
            const std::vector<double> values = presentNumbers(*column, m_rows);
            return areWhole(values) && !areShares(values) && numbersIn(*column).unit.isEmpty();
        };
        const auto shares = std::ranges::count_if(m_scores, [this](const Column* column) {
            const std::vector<double> values = presentNumbers(*column, m_rows);
            return areShares(values) && !areWhole(values);
        });
        if (shares > 1 && shares + std::ranges::count_if(m_scores, holdsCounts) == std::ssize(m_scores))
            std::erase_if(m_scores, holdsCounts);
    }

    bool endsInItsMean(const Column& column) const
    {
        const std::vector<double> above = presentNumbers(column, m_rows - 1);
        const double last = numbersIn(column).values[m_rows - 1];
        const double lastDigit = std::pow(10, -double(exactNumber(last).section('.', 1).size()));
        const double gap = std::abs(last - mean(above));
        const double deviation = std::sqrt(sampleVariance(above));
        return gap < MostDeviationsOfAMean * deviation && gap <= std::max(lastDigit, 1e-9 * deviation);
    }

    const Table& m_table;
    const Column* m_names;
    int m_rows;
    std::vector<const Column*> m_scores;
};

QStringList namesOf(const std::vector<const Column*>& columns)
{
    QStringList names;
    for (const Column* column : columns)
        names << column->name();
    return names;
}

QStringList datasetNames(const Table& table, const Layout& layout)
{
    QStringList names;
    QSet<QString> seen;
    for (int row = 0; row < layout.datasetCount(); ++row) {
        names << layout.rowName(row);
        if (seen.contains(names.last()))
            throw InputError(fill(tr("%1, line %2: the dataset \"%3\" is there twice. The tests need one row for each "
                                     "dataset, so average its resamples first."),
                                  table.name, table.lines[row], names.last()));
        seen << names.last();
    }
    return names;
}

Quantities scoresIn(const Table& table, const Layout& layout, const QString& name)
{
    const auto found = std::ranges::find(table.columns, name, &Column::name);
    if (found == table.columns.end())
        throw InputError(
            fill(tr("%1 has no column \"%2\". It has %3."), table.name, name, listed(namesOf(layout.scores()), 12)));
    const Column& column = **found;
    Quantities scores = numbersIn(column);
    scores.values.resize(layout.datasetCount());
    for (int row = 0; row < layout.datasetCount(); ++row) {
        if (std::isnan(scores.values[row]) && !column.isMissing(row))
            throw InputError(fill(tr("%1, line %2: \"%3\" in the column \"%4\" is not a score."), table.name,
                                  table.lines[row], column.text(row), name));
    }
    return scores;
}

/// Once one column has per cent signs, each that has them or passes 1 is in per cent.
void addColumns(ScoreTable& scores, const Table& table, const Layout& layout, const QStringList& names)
{
    std::vector<Quantities> columns;
    for (const QString& name : names) {
        if (names.count(name) > 1)
            throw InputError(fill(tr("The column \"%1\" is named twice."), name));
        columns.push_back(scoresIn(table, layout, name));
    }
    scores.measure.isShare = std::ranges::count(columns, "%", &Quantities::unit) > 0;
    const QStringList all = namesOf(layout.scores());
    for (int k = 0; k < names.size(); ++k) {
        auto& [values, unit] = columns[k];
        if (scores.measure.isShare && (unit == "%" || !areShares(values)))
            std::ranges::transform(values, values.begin(), [](double value) { return value / 100; });
        // By its place in the file, so that choosing other columns does not recolour it.
        const qsizetype colour = all.contains(names[k]) ? all.indexOf(names[k]) : all.size() + k;
        scores.columns.push_back({.name = names[k], .scores = std::move(values), .ink = Ink::member(int(colour))});
    }
}

bool areLosses(const Table& table, const QStringList& headings)
{
    const auto isLoss = [](const QString& heading) { return says(heading, LossHeading); };
    const auto isGain = [](const QString& heading) { return says(heading, GainHeading); };
    return std::ranges::all_of(headings, isLoss) ||
           (says(table.name, LossFileName) && !isGain(table.name) && std::ranges::none_of(headings, isGain));
}

void refuseMixedScores(const QStringList& headings)
{
    const auto loss = std::ranges::find_if(
        headings, [](const QString& name) { return says(name, LossHeading) && !says(name, GainHeading); });
    const auto gain = std::ranges::find_if(
        headings, [](const QString& name) { return says(name, GainHeading) && !says(name, LossHeading); });
    if (loss != headings.end() && gain != headings.end())
        throw InputError(fill(tr("\"%1\" and \"%2\" seem to be different kinds of score. Choose the columns of one "
                                 "kind, or say whether higher or lower is better."),
                              *gain, *loss));
}

[[noreturn]] void refuseColumnCount(qsizetype count)
{
    throw InputError(fill(tr("A comparison takes at most %1 columns of scores, not %2. Choose some of them."),
                          MostColumnsToCompare, groupedNumber(count)));
}

QStringList layoutNotes(const Table& table, const Layout& layout, bool namesColumns)
{
    QStringList notes;
    for (const Notice& notice : table.notices) {
        if (notice.level == Notice::Level::Warning)
            notes << notice.text;
    }
    QStringList rows;
    for (int row = layout.datasetCount(); row < table.rowCount(); ++row)
        rows << layout.rowName(row);
    if (!rows.isEmpty())
        notes << fill(tr("Left out as a summary of the rows above, and no dataset: %1."), listed(rows));
    QStringList columns;
    for (const ColumnPtr& column : table.columns) {
        if (column.get() != layout.names() && std::ranges::count(layout.scores(), column.get()) == 0)
            columns << column->name();
    }
    if (namesColumns && !columns.isEmpty())
        notes << fill(tr("Left out as no classifier's scores: %1."), listed(columns, 12));
    return notes;
}

} // namespace

QStringList scoreColumnNames(const Table& table)
{
    return namesOf(Layout(table).scores());
}

bool holdsLosses(const Table& table)
{
    return areLosses(table, scoreColumnNames(table));
}

ScoreTable scoreTableOf(const Table& table, const ScoreChoices& choices)
{
    // Before the columns are studied, since no table has this many for names and remarks.
    if (!choices.columns && table.columnCount() > 2 * MostColumnsToCompare)
        refuseColumnCount(table.columnCount());
    const Layout layout(table);
    const QStringList names = choices.columns.value_or(namesOf(layout.scores()));
    if (names.size() < 2)
        throw InputError(tr("A comparison needs at least two columns of scores."));
    if (names.size() > MostColumnsToCompare)
        refuseColumnCount(names.size());
    if (!choices.higherIsBetter)
        refuseMixedScores(names);
    ScoreTable all{
        .title = table.name,
        .measure = {.name = tr("Score"), .higherIsBetter = choices.higherIsBetter.value_or(!areLosses(table, names))},
        .datasets = datasetNames(table, layout),
        .notes = layoutNotes(table, layout, !choices.columns)};
    addColumns(all, table, layout, names);
    if (!choices.higherIsBetter && !all.measure.higherIsBetter)
        all.notes << tr("The scores are named as errors, losses or times, so lower is better.");
    ScoreTable complete = all.complete();
    if (complete.datasetCount() < 2)
        throw InputError(fill(tr("A comparison needs at least two datasets with a score in every column. %1 has %2."),
                              table.name, complete.datasetCount()));
    const bool allShares = std::ranges::all_of(complete.columns, areShares, &ScoreColumn::scores);
    complete.measure.rope = choices.rope.value_or(allShares ? DefaultRope : NAN);
    return complete;
}

} // namespace cawpe
