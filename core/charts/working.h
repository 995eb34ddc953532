#pragma once

#include "core/charts/chart.h"

namespace cawpe {

/// CAWPE's arithmetic for one class of one row: each member's score, to the power alpha, divided by the sum of those
/// powers, times the member's probability, and added up.
struct Working {
    /// The numeric columns of its table, in order. Column c's bars run from x = c to c + BarRoom.
    enum Column { Score, Power, Weight, Probability, Product };
    static constexpr double BarRoom = 0.88;
    /// The first member is at this y.
    static constexpr int HeadRows = 2;

    struct Member {
        QString name;
        double score;
        /// For the class.
        double probability;
        Ink ink;
    };

    std::vector<Member> members;
    double alpha;
    /// "Accuracy".
    QString scoreName;
    QString className;

    /// A table with a bar behind each number. The columns from `firstHidden` on hold question marks.
    Panel table(int firstHidden = Product + 1) const;
};

} // namespace cawpe
