#include "core/data/present_classes.h"

namespace cawpe {

PresentClasses::PresentClasses(const Rows& rows) : m_labels(indices(rows.classCount())), m_classes(rows.classCount())
{
    std::erase_if(m_labels, [counts = rows.classCounts()](int label) { return counts[label] == 0; });
}

std::vector<int> PresentClasses::placesOf(const Rows& rows) const
{
    std::vector<int> places = rows.labels();
    for (int& place : places)
        place = int(std::ranges::lower_bound(m_labels, place) - m_labels.begin());
    return places;
}

Matrix PresentClasses::widened(MatrixView scores) const
{
    Matrix all(scores.rows(), m_classes);
    for (int row = 0; row < all.rows(); ++row) {
        for (int place = 0; place < count(); ++place)
            all(row, m_labels[place]) = scores(row, place);
    }
    return all;
}

} // namespace cawpe
