#pragma once

#include "core/support/matrix.h"

#include <QMap>
#include <QString>

#include <stop_token>

namespace cawpe {

/// Everything that the XGBoost library needs for one fit.
struct XgboostTask {
    /// Rows x features. NaN is a missing cell.
    Matrix cells;
    std::vector<bool> isCategorical;
    std::vector<float> labels;
    /// Under the library's own names.
    QMap<QString, QString> settings;
    int rounds;
};

/// A node of a tree that the library grew. Its children are places in the tree's list, whose first node is the root.
struct XgboostNode {
    /// Negative in a leaf.
    int feature = -1;
    /// A leaf's score. Otherwise the cells below this, or of this category, take the branch `yes`.
    float value = 0;
    int yes = 0;
    int no = 0;
    int missing = 0;
};

using XgboostTree = std::vector<XgboostNode>;

/// The trees of each round in turn, grown by the library on one thread. Throws Error if it is absent or fails.
std::vector<XgboostTree> growWithXgboost(XgboostTask task, const std::stop_token& stop);

} // namespace cawpe
