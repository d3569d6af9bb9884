#pragma once

#include <sheaf/resource/save_context.hpp>

#include "loaders/json/json_writing.hpp"
#include "loaders/model/named_files.hpp"

// A `.mesh` file holds no morph targets. So each target is a `.mesh` of its own, which has offsets for its vertices,
// and no indices.
namespace sheaf {

class MorphWriter {
public:
    explicit MorphWriter(SaveContext& context) : context_(context) {}

    /// The keys `Mesh` and `MorphTargets` of a part.
    [[nodiscard]] const Json& meshKeys(const std::shared_ptr<Mesh>& mesh);

private:
    SaveContext& context_;
    std::map<std::shared_ptr<Mesh>, Json> known_;
};

class MorphReader {
public:
    /// Asks `meshes` for the files that the keys of `part` name. `mesh` must stay where it is until `finish`.
    void want(const JsonValue& part, std::shared_ptr<Mesh>& mesh, NamedFiles<Mesh>& meshes, LoadContext& context);
    /// Once those are loaded, gives each part that has morph targets a mesh with them.
    void finish(const Limits& limits);

private:
    struct Target {
        JsonValue field;
        std::shared_ptr<Mesh> offsets;
    };
    /// A mesh with its targets, and the parts that share it.
    struct Morphed {
        std::vector<Target> targets;
        std::vector<std::shared_ptr<Mesh>*> users;
    };

    /// By the text of both keys.
    std::map<std::string, Morphed> morphed_;
};

} // namespace sheaf
