#include "loaders/model/morph_files.hpp"

#include "loaders/common/expansion_budget.hpp"

#include <set>

namespace sheaf {
namespace {

std::shared_ptr<Mesh> offsetsAsMesh(MorphTarget target, std::size_t vertexCount) {
    MeshData mesh{.positions = std::move(target.positions), .normals = std::move(target.normals)};
    mesh.positions.resize(vertexCount, glm::vec3(0));
    for (const glm::vec3& tangent : target.tangents) mesh.tangents.emplace_back(tangent, 1);
    return std::make_shared<Mesh>(std::move(mesh));
}

/// About what the arrays that a `.mesh` file can have take.
std::size_t bytesOf(const MeshData& mesh) {
    const std::size_t floats = 3 * (mesh.positions.size() + mesh.normals.size()) +
                               4 * (mesh.tangents.size() + mesh.colors.size()) +
                               2 * (mesh.uvs[0].size() + mesh.uvs[1].size());
    return 4 * (floats + mesh.indices.size());
}

} // namespace

const Json& MorphWriter::meshKeys(const std::shared_ptr<Mesh>& mesh) {
    Json& keys = known_[mesh];
    if (!keys.is_null()) return keys;
    if (mesh->data().morphTargets.empty()) return keys = {{"Mesh", context_.saveBeside(mesh, ".mesh")}};

    MeshData base = mesh->data();
    std::vector<MorphTarget> targets = std::exchange(base.morphTargets, {});
    const std::size_t vertexCount = base.positions.size();
    keys["Mesh"] = context_.saveBeside(std::make_shared<Mesh>(std::move(base)), ".mesh");
    for (MorphTarget& target : targets) {
        Json& entry = keys["MorphTargets"].emplace_back(Json::object());
        put(entry, "Name", target.name, {});
        entry["Offsets"] = context_.saveBeside(offsetsAsMesh(std::move(target), vertexCount), ".mesh");
    }
    return keys;
}

void MorphReader::want(const JsonValue& part, std::shared_ptr<Mesh>& mesh, NamedFiles<Mesh>& meshes,
                       LoadContext& context) {
    meshes.want(part["Mesh"], mesh);
    const JsonValue list = part["MorphTargets"];
    if (!list) return;
    Morphed& morphed = morphed_[part["Mesh"].json() + list.json()];
    morphed.users.push_back(&mesh);
    if (morphed.users.size() > 1) return;
    for (const JsonValue& field : list.items()) {
        field.expectKeys({"Name", "Offsets"}, context);
        morphed.targets.push_back({field});
    }
    for (Target& target : morphed.targets) meshes.want(target.field["Offsets"], target.offsets);
}

void MorphReader::finish(const Limits& limits) {
    // A few lines can name one large file over and over, and each time it is copied.
    ExpansionBudget budget(limits, 0);
    std::set<const Mesh*> counted;
    const auto allow = [&](const Mesh& mesh) -> const MeshData& {
        if (counted.insert(&mesh).second) budget.credit(bytesOf(mesh.data()));
        budget.spend(bytesOf(mesh.data()), 1);
        return mesh.data();
    };
    for (const auto& [text, morphed] : morphed_) {
        MeshData data = allow(**morphed.users.front());
        for (const auto& [field, file] : morphed.targets) {
            const MeshData& offsets = allow(*file);
            if (offsets.positions.size() != data.positions.size())
                field.reject("has ", offsets.positions.size(), " offsets for ", data.positions.size(), " vertices");
            MorphTarget target{std::string(field["Name"].text("")), offsets.positions, offsets.normals};
            for (const glm::vec4& tangent : offsets.tangents) target.tangents.emplace_back(tangent);
            data.morphTargets.push_back(std::move(target));
        }
        const auto mesh = std::make_shared<Mesh>(std::move(data));
        for (std::shared_ptr<Mesh>* user : morphed.users) *user = mesh;
    }
}

} // namespace sheaf
