#pragma once

#include "core/project/project.h"

#include <QJsonObject>

namespace cawpe {

struct StoredPlan {
    Dataset data;
    Protocol protocol;
    std::vector<Split> splits;
};

/// A project as its file holds it. When decoded, nothing has checked that its parts fit together.
struct StoredProject {
    Source source;
    Source test;
    Roles roles;
    Experiment experiment;
    std::optional<StoredPlan> plan;
    /// Not sealed when decoded.
    std::map<QString, PredictionsPtr> predictions;
};

struct EncodedProject {
    QJsonObject json;
    /// The arrays that the JSON refers to, in order. They are views into the project.
    std::vector<QByteArrayView> arrays;
};

EncodedProject encode(const StoredProject& project);
/// Throws InputError.
StoredProject decode(const QJsonObject& json, QByteArrayView arrays);

} // namespace cawpe
