#pragma once

#include "core/data/splitter.h"

namespace cawpe {

/// A categorical cell's place in a table of categories: 0 for a blank, then each category in order.
inline int slotOf(double cell)
{
    return std::isnan(cell) ? 0 : int(cell) + 1;
}

/// How many sets of classes get a statistic: one of two classes, each of a few, and random halves of many.
int contrastCount(int classes);

/// How far each category of a column moves the log-odds of one set of classes.
struct CategoryEffects {
    QString name;
    /// By slotOf(), from all of the training rows.
    std::vector<double> bySlot;
    /// For each of the dataset's rows, from the training rows of its fold. 0 for a row that no fold holds out.
    std::vector<double> heldOut;
};

/// Estimates categories' effects on the class (Micci-Barreca 2001), shrunk as far as their spread calls for.
class TargetStatistics {
public:
    /// A row that `train` repeats counts once.
    TargetStatistics(const Rows& train, Seed seed);

    /// Empty if the held-out effects agree with the labels no more than chance explains.
    std::vector<CategoryEffects> of(int feature) const;

private:
    /// Some classes against the rest.
    struct Contrast {
        QString name;
        double share;
        /// For each row, 1 or 0, less the share.
        std::vector<double> residuals;
    };

    void addContrast(const QString& name, const std::vector<bool>& holdsClass);

    Rows m_rows;
    std::vector<Partition> m_folds;
    std::vector<Contrast> m_contrasts;
};

} // namespace cawpe
