#pragma once

#include <QString>

namespace cawpe {

/// What a column's name says of its being the target, least likely first.
enum class NameHint {
    Background, ///< It describes who or where, as gender and region do.
    None,
    Outcome, ///< One of its words names an outcome, as in claim_status or IsFraud.
    Weak,    ///< The whole name is one that targets often have, such as species.
    Strong,  ///< The name is class, target or the like.
};

NameHint hintOf(const QString& name);

} // namespace cawpe
