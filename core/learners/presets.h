#pragma once

#include "core/support/params.h"

#include <functional>

namespace cawpe {

/// A named line-up of members. One with settings is written like a recipe: `ID:KEY=VALUE`.
struct Preset {
    QString id;
    QString name;
    QString help;
    std::vector<Param> params;
    std::function<std::vector<Recipe>(const Params&)> members;
};

inline constexpr auto DefaultPreset = "cawpe-s";

const std::vector<Preset>& presets();
/// Throws InputError for an unknown id or a bad setting.
std::vector<Recipe> presetMembers(const Recipe& preset);

} // namespace cawpe
