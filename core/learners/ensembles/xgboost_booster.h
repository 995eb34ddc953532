#pragma once

#include "core/support/matrix.h"

#include <QMap>
#include <QString>

#include <memory>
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

/// A model fitted by the XGBoost library, on one thread. Its methods throw Error if the library is absent or fails.
class XgboostBooster {
public:
    static XgboostBooster train(XgboostTask task, const std::stop_token& stop);
    /// One row of the objective's outputs for each row of `cells`, which is not empty. It cannot be interrupted.
    Matrix predict(MatrixView cells) const;

private:
    explicit XgboostBooster(std::shared_ptr<void> handle) : m_handle(std::move(handle)) {}

    std::shared_ptr<void> m_handle;
};

} // namespace cawpe
