#include "core/data/guesses/division.h"

#include "core/data/conversion.h"
#include "core/data/ranked_column.h"

#include <QHash>

#include <numeric>
#include <utility>

namespace cawpe {

QStringView frontOf(QStringView text, int runs)
{
    for (int at = 1; runs > 0 && at < text.size(); ++at) {
        const bool endsRun = text[at - 1].isLetterOrNumber() &&
                             (!text[at].isLetterOrNumber() || text[at].isDigit() != text[at - 1].isDigit());
        if (endsRun && --runs == 0)
            return text.left(at);
    }
    return text;
}

std::vector<int> groupsOfFronts(const QStringList& texts, int runs)
{
    QHash<QStringView, int> known;
    std::vector<int> groups;
    int count = 0;
    for (const QString& text : texts) {
        // The hash holds each number plus one, as a new entry is 0.
        int& group = known[frontOf(text, runs)];
        if (group == 0 || text.isEmpty())
            group = ++count;
        groups.push_back(group - 1);
    }
    return groups;
}

Division::Division(ColumnPtr column, int frontRuns)
{
    if (frontRuns > 0) {
        const std::vector<int> fronts = groupsOfFronts(column->categories(), frontRuns);
        column = recoded(*column, {}, [&](double category) { return fronts[std::size_t(category)]; });
    }
    RankedColumn ranked = Ranker().rank(*column);
    m_sizes.resize(ranked.missingRank() + 1);
    m_valueOfRow = std::move(ranked.ranks);
    for (const int value : m_valueOfRow)
        ++m_sizes[value];
    m_sizes.back() = 0;
}

double Division::repeatedRows() const
{
    return std::accumulate(m_sizes.begin(), m_sizes.end(), 0,
                           [](int sum, int size) { return sum + (size > 1 ? size : 0); });
}

void Division::leaveOut(std::span<const int> rows)
{
    for (const int row : rows)
        --m_sizes[std::exchange(m_valueOfRow[row], count())];
    m_sizes.back() = 0;
}

std::vector<std::vector<int>> Division::rowsByValue() const
{
    std::vector<std::vector<int>> rows(count());
    for (int row = 0; row < std::ssize(m_valueOfRow); ++row) {
        if (m_valueOfRow[row] < count())
            rows[m_valueOfRow[row]].push_back(row);
    }
    return rows;
}

double Division::agreement(const std::vector<std::vector<int>>& rowsByClass) const
{
    const double rows = repeatedRows();
    std::vector<int> inClass(m_sizes.size());
    double agreeing = 0;
    double chance = 0;
    for (const std::vector<int>& ofClass : rowsByClass) {
        std::vector<int> values;
        for (const int row : ofClass) {
            if (inClass[m_valueOfRow[row]]++ == 0)
                values.push_back(m_valueOfRow[row]);
        }
        double total = 0;
        for (const int value : values) {
            const double alike = std::exchange(inClass[value], 0);
            if (m_sizes[value] < 2)
                continue;
            agreeing += alike * (alike - 1) / (m_sizes[value] - 1);
            total += alike;
        }
        chance += total * total / (rows * rows);
    }
    return rows > 0 && chance < 1 ? (agreeing / rows - chance) / (1 - chance) : 0;
}

} // namespace cawpe
