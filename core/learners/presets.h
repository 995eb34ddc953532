#pragma once

#include "core/data/dataset.h"
#include "core/support/params.h"

#include <functional>

namespace cawpe {

/// The size of a table, for a preset that suits its members to it. The default is for when there are many tables.
struct TableSize {
    int rows = 2000;
    int columns = 20;
    int classes = 2;

    /// Test rows that were given have no part in it. With no data it is the default.
    static TableSize of(const DatasetPtr& data);
};

/// A named line-up of members. One with settings is written like a recipe: `ID:KEY=VALUE`.
struct Preset {
    QString id;
    QString name;
    QString help;
    std::vector<Param> params;
    std::function<std::vector<Recipe>(const Params&, TableSize)> members;
};

inline constexpr auto DefaultPreset = "cawpe-s";
inline constexpr auto AutoPreset = "auto";

const std::vector<Preset>& presets();
/// Throws InputError for an unknown id or a bad setting.
std::vector<Recipe> presetMembers(const Recipe& preset, TableSize size = {});

} // namespace cawpe
