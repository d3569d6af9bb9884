#include "loaders/fbx/detail_levels.hpp"

#include <sheaf/geometry/processing.hpp>

#include "loaders/common/mesh_repair.hpp"

#include <charconv>
#include <utility>

namespace sheaf::fbx {
namespace {

/// Files say when to switch, and Sheaf asks how far a level strays. This is the error, as a share of the picture's
/// height, at which it switches by default in a picture of 1080 rows.
constexpr double errorAtSwitch = 0.15 / 1080;
/// What the default lens sees from top to bottom, for each unit of distance.
constexpr double viewHeightPerDistance = 0.73;

/// Nodes that show one thing, from the finest on.
struct LevelGroup {
    std::vector<std::uint32_t> roots;
    const Properties* thresholds = nullptr;
};

std::vector<LevelGroup> findGroups(const NodeTree& tree) {
    std::map<std::uint32_t, LevelGroup> declared;
    std::map<std::pair<ModelIndex, std::string_view>, std::map<int, std::uint32_t>> named;
    for (std::uint32_t index = 0; index < tree.nodes().size(); ++index) {
        const Node& node = tree.nodes()[index];
        if (node.parent && tree.nodes()[*node.parent].object->subtype == "LodGroup") {
            declared[*node.parent].roots.push_back(index);
            continue;
        }
        const std::string_view name = node.object->name;
        const std::size_t digits = name.find_last_not_of("0123456789") + 1;
        int level = 0;
        if (digits >= 4 && equalIgnoringCase(name.substr(digits - 4, 4), "_LOD") &&
            std::from_chars(name.data() + digits, name.data() + name.size(), level).ec == std::errc())
            named[{node.parent, name.substr(0, digits)}].try_emplace(level, index);
    }

    std::vector<LevelGroup> groups;
    for (auto& [parent, group] : declared) {
        const Object& object = *tree.nodes()[parent].object;
        const Object* attribute = object.sourceOf("NodeAttribute", "LodGroup");
        groups.push_back({std::move(group.roots), attribute ? &attribute->properties : &object.properties});
    }
    for (const auto& [stem, levels] : named) {
        if (levels.size() < 2) continue;
        groups.emplace_back();
        for (const auto& [level, node] : levels) groups.back().roots.push_back(node);
    }
    return groups;
}

class LevelMaker {
public:
    LevelMaker(ImportedModel& imported, double metersPerUnit, ExpansionBudget& budget)
        : imported_(imported), model_(imported.model), metersPerUnit_(metersPerUnit), budget_(budget),
          worlds_(placeNodes(model_)), children_(model_.nodes.size()) {
        for (std::uint32_t node = 0; node < model_.nodes.size(); ++node)
            if (const ModelIndex parent = model_.nodes[node].parent) children_[*parent].push_back(node);
        std::size_t parts = 0;
        for (const GeometryObject& geometry : model_.geometries)
            firstParts_.push_back(std::exchange(parts, parts + geometry.parts.size()));
    }

    void add(const LevelGroup& group) {
        const Pieces finest = piecesUnder(group.roots[0]);
        Bounds bounds;
        for (const auto& [material, pieces] : finest)
            for (const Piece& piece : pieces)
                bounds.include(piece.part->mesh->bounds().transformed(worlds_[piece.node]));

        bool hasMatched =
            std::ranges::all_of(finest, [](const auto& entry) { return entry.second[0].part->levels.empty(); });
        double error = 0;
        for (std::size_t level = 1; level < group.roots.size(); ++level) {
            const Pieces coarse = piecesUnder(group.roots[level]);
            hasMatched = hasMatched && canStandIn(coarse, finest);
            error = std::max(error, errorOf(group, level, glm::length(bounds.size())));
            if (hasMatched) addLevel(coarse, finest, error);
            // A group whose finest level was hidden by hand shows whichever was not.
            if (model_.nodes[group.roots[0]].flags.visible) model_.nodes[group.roots[level]].flags.visible = false;
        }
    }

private:
    struct Piece {
        MeshPart* part;
        std::uint32_t node;
    };
    /// By their material.
    using Pieces = std::map<std::uint32_t, std::vector<Piece>>;

    Pieces piecesUnder(std::uint32_t root) {
        Pieces pieces;
        for (std::vector<std::uint32_t> waiting{root}; !waiting.empty();) {
            const std::uint32_t node = waiting.back();
            waiting.pop_back();
            waiting.insert(waiting.end(), children_[node].begin(), children_[node].end());
            const ModelIndex geometry = model_.nodes[node].geometry;
            const std::span<MeshPart> parts = geometry ? model_.geometries[*geometry].parts : std::span<MeshPart>();
            budget_.spend(1 + parts.size(), 4 * sizeof(Piece));
            for (std::size_t i = 0; geometry && i < parts.size(); ++i)
                pieces[imported_.partMaterials[firstParts_[*geometry] + i]].push_back({&parts[i], node});
        }
        return pieces;
    }

    /// A level is drawn with its part's material and transform, so the two must pair up and be rigid.
    [[nodiscard]] bool canStandIn(const Pieces& coarse, const Pieces& finest) const {
        const auto isRigid = [&](const Piece& piece) {
            const ModelNode& node = model_.nodes[piece.node];
            return !node.skin && node.morphWeights.empty() && piece.part->triangleCount() > 0 &&
                   worlds_[piece.node].inverse().isFinite();
        };
        return std::ranges::equal(coarse, finest, [&](const auto& a, const auto& b) {
            return a.first == b.first && a.second.size() == b.second.size() && std::ranges::all_of(a.second, isRigid) &&
                   std::ranges::all_of(b.second, isRigid);
        });
    }

    /// In the file's unit.
    [[nodiscard]] double errorOf(const LevelGroup& group, std::size_t level, double size) const {
        const double threshold = group.thresholds ? group.thresholds->number(concat("Thresholds|Level", level - 1)) : 0;
        if (threshold <= 0) return errorAtSwitch * std::ldexp(size, static_cast<int>(std::min<std::size_t>(level, 20)));
        if (group.thresholds->flag("ThresholdsUsedAsPercentage")) return errorAtSwitch * size / (threshold / 100);
        const double distance = threshold / 100 / metersPerUnit_; // It is in centimetres.
        return errorAtSwitch * viewHeightPerDistance * distance;
    }

    void addLevel(const Pieces& coarse, const Pieces& finest, double error) {
        for (const auto& [material, pieces] : finest) {
            for (std::size_t i = 0; i < pieces.size(); ++i) {
                const Piece& standIn = coarse.at(material)[i];
                const Transform& world = worlds_[pieces[i].node];
                const Transform move =
                    world == worlds_[standIn.node] ? Transform() : world.inverse() * worlds_[standIn.node];
                const auto inMeshUnits = static_cast<float>(error / std::cbrt(std::abs(glm::determinant(world.basis))));
                std::vector<DetailLevel>& levels = pieces[i].part->levels;
                // Instances share their parts, and so would add their levels again.
                if (std::isfinite(inMeshUnits) && (levels.empty() || inMeshUnits > levels.back().error))
                    levels.push_back({meshOf(*standIn.part, move), inMeshUnits});
            }
        }
    }

    /// The part as a whole mesh, moved.
    std::shared_ptr<Mesh> meshOf(const MeshPart& part, const Transform& move) {
        const MeshData& whole = part.mesh->data();
        if (move == Transform() && part.indices().size() == whole.indices.size()) return part.mesh;
        budget_.spend(whole.positions.size() + whole.indices.size(), sizeof(glm::vec4));
        MeshData data{.positions = whole.positions,
                      .normals = whole.normals,
                      .uvs = whole.uvs,
                      .colors = whole.colors,
                      .indices = {part.indices().begin(), part.indices().end()}};
        weld(data);
        const glm::mat3 normalMatrix = glm::transpose(move.inverse().basis);
        for (glm::vec3& position : data.positions) position = move.apply(position);
        for (glm::vec3& normal : data.normals) normal = normalMatrix * normal;
        repairAttributes(data);
        windWithNormals(data);
        return std::make_shared<Mesh>(std::move(data));
    }

    ImportedModel& imported_;
    ModelData& model_;
    double metersPerUnit_;
    ExpansionBudget& budget_;
    std::vector<Transform> worlds_;
    std::vector<std::vector<std::uint32_t>> children_;
    std::vector<std::size_t> firstParts_; ///< For each geometry, in `partMaterials`.
};

} // namespace

void addDetailLevels(const Document& document, const NodeTree& tree, double metersPerUnit, ImportedModel& imported) {
    const std::vector<LevelGroup> groups = findGroups(tree);
    if (groups.empty()) return;
    LevelMaker maker(imported, metersPerUnit, document.budget());
    for (const LevelGroup& group : groups) maker.add(group);
}

} // namespace sheaf::fbx
