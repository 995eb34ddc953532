#pragma once

#include <memory>
#include <string_view>

namespace cawpe {

struct Dataset;
class Model;
class ModelReader;
class EncodedModel;

/// What a EncodedModel maps from and to.
struct EncodedShape {
    int inputs;
    int classes;
};

/// These read what follows a kind's name.
using ReadModel = std::shared_ptr<const Model> (*)(ModelReader& in, const Dataset& data);
using ReadEncoded = std::unique_ptr<const EncodedModel> (*)(ModelReader& in, EncodedShape shape);

/// These throw InputError for a name that this version does not know.
ReadModel modelKind(std::string_view name);
ReadEncoded encodedKind(std::string_view name);

} // namespace cawpe
