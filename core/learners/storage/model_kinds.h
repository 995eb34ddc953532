#pragma once

#include <memory>
#include <string_view>

namespace cawpe {

struct Dataset;
class Model;
class ModelReader;
class Scorer;

/// What a Scorer maps from and to.
struct ScorerShape {
    int inputs;
    int classes;
};

/// These read what follows a kind's name.
using ReadModel = std::shared_ptr<const Model> (*)(ModelReader& in, const Dataset& data);
using ReadScorer = std::unique_ptr<const Scorer> (*)(ModelReader& in, ScorerShape shape);

/// These throw InputError for a name that this version does not know.
ReadModel modelKind(std::string_view name);
ReadScorer scorerKind(std::string_view name);

} // namespace cawpe
