#include "core/explore/case_table.h"

#include "core/support/text.h"

namespace cawpe {

QString rowFilterName(RowFilter filter)
{
    return std::array{tr("All"),     tr("Wrong"),  tr("Members disagree"),
                      tr("Fixed"),   tr("Broken"), tr("Changed by alpha"),
                      tr("Selected")}[int(filter)];
}

QString rowFilterHelp(RowFilter filter)
{
    return std::array{tr("Every held-out prediction"),
                      tr("Rows that the ensemble gets wrong"),
                      tr("Rows on which the members do not all vote alike"),
                      tr("Rows that the ensemble gets right and the best member wrong"),
                      tr("Rows that the best member gets right and the ensemble wrong"),
                      tr("Rows whose answer differs from that of the plain average, at alpha 0"),
                      tr("The rows picked in any view")}[int(filter)];
}

CaseTable::CaseTable(const View& view)
    : m_outcome(view.outcome()), m_selection(view.selection), m_bestMember(view.bestMember()),
      m_atAlphaZero(view.findOutcome({.alpha = 0, .threshold = view.combinerChoice.threshold}, "plain average")),
      m_members(view.set.assessments())
{
}

QStringList CaseTable::header() const
{
    const bool folds = m_outcome->plan().isCrossValidation();
    QStringList names{tr("Line"), tr("Truth"), tr("Predicted"), tr("Confidence"), folds ? tr("Fold") : tr("Split")};
    for (const Member& member : m_outcome->set.members)
        names << member.name;
    return names;
}

int CaseTable::classIn(int index, int column) const
{
    if (column >= FirstMember)
        return m_members[column - FirstMember]->decided[index];
    return column == Truth       ? m_outcome->plan().caseLabels()[index]
           : column == Predicted ? m_outcome->decided[index]
                                 : -1;
}

double CaseTable::sortValue(int index, int column) const
{
    if (column == Line)
        return m_outcome->plan().caseRows()[index];
    if (column == Confidence)
        return m_outcome->cases(index, m_outcome->decided[index]);
    return column == SplitNumber ? m_outcome->plan().splitOfCase(index) + 1 : classIn(index, column);
}

QString CaseTable::text(int index, int column) const
{
    if (column == Line)
        return QString::number(m_outcome->data().line(m_outcome->plan().caseRows()[index]));
    if (column == Confidence)
        return percent(sortValue(index, column));
    return column == SplitNumber ? exactNumber(sortValue(index, column))
                                 : m_outcome->data().classes[classIn(index, column)];
}

bool CaseTable::passes(int index, RowFilter filter) const
{
    const int truth = m_outcome->plan().caseLabels()[index];
    const int decided = m_outcome->decided[index];
    const auto vote = [index](const AssessmentPtr& member) { return member->decided[index]; };
    switch (filter) {
    case RowFilter::All:
        return true;
    case RowFilter::Wrong:
        return decided != truth;
    case RowFilter::Disputed:
        return std::ranges::adjacent_find(m_members, std::not_equal_to(), vote) != m_members.end();
    case RowFilter::Fixed:
        return decided == truth && m_bestMember->decided[index] != truth;
    case RowFilter::Broken:
        return decided != truth && m_bestMember->decided[index] == truth;
    case RowFilter::ChangedByAlpha:
        return decided != m_atAlphaZero->decided[index];
    case RowFilter::Selected:
        return isSelected(index);
    }
    return false;
}

std::vector<int> CaseTable::casesThat(RowFilter filter) const
{
    std::vector<int> cases = indices(m_outcome->plan().caseCount());
    std::erase_if(cases, [&](int index) { return !passes(index, filter); });
    return cases;
}

void CaseTable::keepMatching(std::vector<int>& cases, const QString& search) const
{
    std::vector<bool> matches;
    for (const QString& name : m_outcome->data().classes)
        matches.push_back(name.contains(search, Qt::CaseInsensitive));
    const int line = search.toInt();
    std::erase_if(cases, [&](int index) {
        return !matches[classIn(index, Truth)] && !matches[classIn(index, Predicted)] &&
               m_outcome->data().line(m_outcome->plan().caseRows()[index]) != line;
    });
}

void CaseTable::sort(std::vector<int>& cases, int column, Qt::SortOrder order) const
{
    struct Key {
        float value;
        int row;
        int index;
        auto operator<=>(const Key&) const = default;
    };
    std::vector<Key> keys;
    for (const int index : cases)
        keys.push_back({float(sortValue(index, column)) * (order == Qt::AscendingOrder ? 1.0F : -1.0F),
                        m_outcome->plan().caseRows()[index], index});
    std::ranges::sort(keys);
    std::ranges::transform(keys, cases.begin(), &Key::index);
}

TextTable CaseTable::toText(std::span<const int> cases) const
{
    TextTable table{header()};
    for (const int index : cases) {
        QStringList& row = table.rows.emplace_back();
        for (int column = 0; column < table.header.size(); ++column)
            row << text(index, column);
    }
    return table;
}

} // namespace cawpe
