#pragma once

#include "core/project/project.h"

#include <QJsonObject>

namespace cawpe {

/// A Plan's parts, before they are checked.
struct StoredPlan {
    Dataset data;
    Protocol protocol;
    std::vector<Split> splits;
};

/// A project as its file holds it. When decoded, nothing has checked that its parts fit together.
struct StoredProject {
    RunSpec spec;
    std::optional<StoredPlan> plan;
    std::map<QString, PredictionsPtr> predictions;
    Attempts attempts;
    EditsByChart figures;
};

/// The two parts of a project's file.
struct EncodedProject {
    QJsonObject json;
    /// The arrays that the JSON refers to, in order. They are views into the project.
    std::vector<QByteArrayView> arrays;
};

EncodedProject encode(const StoredProject& project);
/// Throws InputError.
StoredProject decode(const QJsonObject& json, QByteArrayView arrays);

} // namespace cawpe
