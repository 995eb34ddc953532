#include "core/explore/case_table.h"

#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr int MostIdentifiers = 1;
constexpr int MostFeatures = 100;
/// A label is doubtful if the decision rule prefers it no more than this.
constexpr float DoubtfulPreference = 0.1F;

} // namespace

QString rowFilterName(RowFilter filter)
{
    return std::array{tr("All"),
                      tr("Wrong"),
                      tr("Disputed"),
                      tr("Fixed"),
                      tr("Broken"),
                      tr("Changed by alpha"),
                      tr("Doubtful label"),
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
                      tr("Rows whose label may be wrong: every member is against it, and the ensemble is nearly sure"),
                      tr("The rows picked in any view")}[int(filter)];
}

CaseTable::CaseTable(const View& view, const Prepared& prepared)
    : m_outcome(view.outcome()), m_selection(view.selection), m_tableRows(prepared.tableRows),
      m_featureCount(view.data->isSeries ? 0 : std::min(view.data->featureCount(), MostFeatures)),
      m_bestMember(view.bestMember()),
      m_atAlphaZero(view.findOutcome({.alpha = 0, .threshold = view.combinerChoice.threshold}, "plain average")),
      m_members(view.set.assessments())
{
    for (const PreparedColumn& column : prepared.columns) {
        if (column.role == Role::Ignored && identifierCount() < MostIdentifiers)
            m_identifiers.push_back(column.cells);
    }
}

std::pair<const Column*, double> CaseTable::cell(int index, int column) const
{
    const int row = m_outcome->plan().caseRows()[index];
    const int place = column - firstIdentifier();
    if (place < identifierCount()) // A test file's rows are in no column of the table.
        return {m_identifiers[place].get(),
                row < std::ssize(m_tableRows) ? (*m_identifiers[place])[m_tableRows[row]] : Missing};
    const ColumnPtr& feature = m_outcome->data().features[place - identifierCount()];
    return {feature.get(), (*feature)[row]};
}

bool CaseTable::isDoubtful(int index) const
{
    const int truth = m_outcome->plan().caseLabels()[index];
    if (std::ranges::any_of(m_members, [&](const AssessmentPtr& member) { return member->decided[index] == truth; }))
        return false;
    const DecisionRule& rule = m_outcome->combiners[m_outcome->plan().splitOfCase(index)].rule;
    return rule.preferences(m_outcome->cases.view().slice(index, 1))(0, truth) <= DoubtfulPreference;
}

QStringList CaseTable::header() const
{
    const bool folds = m_outcome->plan().isCrossValidation();
    QStringList names{tr("Line"), tr("Truth"), tr("Predicted"), tr("Confidence"), folds ? tr("Fold") : tr("Split")};
    for (const Member& member : m_outcome->set.members)
        names << member.name;
    for (int column = 0; column < identifierCount() + m_featureCount; ++column)
        names << cell(0, firstIdentifier() + column).first->name();
    return names;
}

int CaseTable::classIn(int index, int column) const
{
    if (column >= firstIdentifier())
        return -1;
    if (column >= FirstMember)
        return m_members[column - FirstMember]->decided[index];
    return column == Truth       ? m_outcome->plan().caseLabels()[index]
           : column == Predicted ? m_outcome->decided[index]
                                 : -1;
}

double CaseTable::sortValue(int index, int column) const
{
    if (column >= firstIdentifier())
        return std::fmin(cell(index, column).second, HUGE_VAL); // Blanks come last.
    if (column == Line)
        return m_outcome->plan().caseRows()[index];
    if (column == Confidence)
        return m_outcome->cases(index, m_outcome->decided[index]);
    return column == SplitNumber ? m_outcome->plan().splitOfCase(index) + 1 : classIn(index, column);
}

QString CaseTable::text(int index, int column) const
{
    if (column >= firstIdentifier()) {
        const auto [of, value] = cell(index, column);
        return of->textOf(value);
    }
    if (column == Line)
        return QString::number(m_outcome->data().line(m_outcome->plan().caseRows()[index]));
    if (column == Confidence)
        return percent(sortValue(index, column));
    return column == SplitNumber ? exactNumber(sortValue(index, column))
                                 : m_outcome->data().classes[classIn(index, column)];
}

bool CaseTable::sharesInputsWith(const CaseTable& other) const
{
    return m_outcome->set == other.m_outcome->set && m_selection == other.m_selection &&
           m_identifiers == other.m_identifiers;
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
    case RowFilter::Doubtful:
        return isDoubtful(index);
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
        for (int column = firstIdentifier(); column < firstIdentifier() + identifierCount() && !search.isEmpty();
             ++column) {
            if (text(index, column).contains(search, Qt::CaseInsensitive))
                return false;
        }
        return !matches[classIn(index, Truth)] && !matches[classIn(index, Predicted)] &&
               m_outcome->data().line(m_outcome->plan().caseRows()[index]) != line;
    });
}

void CaseTable::sort(std::vector<int>& cases, int column, Qt::SortOrder order) const
{
    struct Key {
        double value;
        int row;
        int index;
        auto operator<=>(const Key&) const = default;
    };
    std::vector<Key> keys;
    for (const int index : cases)
        keys.push_back({sortValue(index, column) * (order == Qt::AscendingOrder ? 1 : -1),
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
