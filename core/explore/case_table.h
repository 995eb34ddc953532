#pragma once

#include "core/data/prepare.h"
#include "core/explore/view.h"
#include "core/support/text_table.h"

namespace cawpe {

enum class RowFilter { All, Wrong, Disputed, Fixed, Broken, ChangedByAlpha, Doubtful, Selected };

inline constexpr std::array AllRowFilters{RowFilter::All,      RowFilter::Wrong,   RowFilter::Disputed,
                                          RowFilter::Fixed,    RowFilter::Broken,  RowFilter::ChangedByAlpha,
                                          RowFilter::Doubtful, RowFilter::Selected};

QString rowFilterName(RowFilter filter);
QString rowFilterHelp(RowFilter filter);

/// The held-out predictions as a table: line, truth, prediction, confidence, split, each member's vote, then the
/// row's identifiers and features.
class CaseTable {
public:
    enum Column { Line, Truth, Predicted, Confidence, SplitNumber, FirstMember };

    /// Throws as View::outcome() does. The identifiers are the columns that `prepared` leaves out.
    explicit CaseTable(const View& view, const Prepared& prepared = {});

    int firstIdentifier() const { return FirstMember + int(m_members.size()); }
    int identifierCount() const { return int(m_identifiers.size()); }

    QStringList header() const;
    QString text(int index, int column) const;
    /// The class that the cell names, or -1.
    int classIn(int index, int column) const;
    bool isSelected(int index) const { return m_selection->has(m_outcome->plan().caseRows()[index]); }
    /// True if only the ensemble's two columns can differ from those of `other`.
    bool sharesInputsWith(const CaseTable& other) const;
    std::vector<int> casesThat(RowFilter filter) const;
    /// Keeps the cases whose line is `search`, or whose identifier, or true or predicted class, contains it.
    void keepMatching(std::vector<int>& cases, const QString& search) const;
    /// Ties keep the file's order.
    void sort(std::vector<int>& cases, int column, Qt::SortOrder order) const;
    TextTable toText(std::span<const int> cases) const;

private:
    /// Of an identifier or a feature.
    std::pair<const cawpe::Column*, double> cell(int index, int column) const;
    bool isDoubtful(int index) const;
    bool passes(int index, RowFilter filter) const;
    double sortValue(int index, int column) const;

    OutcomePtr m_outcome;
    std::shared_ptr<const Selection> m_selection;
    std::vector<ColumnPtr> m_identifiers;
    std::vector<int> m_tableRows;
    int m_featureCount;
    OutcomePtr m_bestMember;
    OutcomePtr m_atAlphaZero;
    std::vector<AssessmentPtr> m_members;
};

} // namespace cawpe
