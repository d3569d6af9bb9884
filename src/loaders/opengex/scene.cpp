#include "loaders/opengex/scene.hpp"

#include "loaders/opengex/geometry.hpp"
#include "loaders/opengex/materials.hpp"
#include "loaders/opengex/optics.hpp"
#include "loaders/opengex/tracks.hpp"
#include "loaders/opengex/transforms.hpp"

#include <algorithm>

namespace sheaf::opengex {
namespace {

bool isNode(const Structure* structure) {
    return structure->identifier.ends_with("Node");
}

std::uint32_t nextIndex(const auto& list) {
    return static_cast<std::uint32_t>(list.size());
}

/// The entry of `key` in `map`, which `make` gives the first time.
template <class Map, class Make>
const typename Map::mapped_type& remember(Map& map, const typename Map::key_type& key, const Make& make) {
    const auto found = map.find(key);
    return found != map.end() ? found->second : map.emplace(key, make()).first->second;
}

/// Where the numbers of a structure that a track can drive went.
struct Driven {
    std::uint32_t node = 0, index = 0;
    std::optional<StepKind> kind; ///< None for a morph weight.
};

/// The materials of a geometry node, by their index there.
using MaterialRefs = std::map<std::uint32_t, const Structure*>;

class SceneReader {
public:
    SceneReader(Source& source, ModelData& model) : source_(source), model_(model) {}

    void read() {
        const Structure& root = source_.document.root();
        addChildren(root, std::nullopt);
        for (const Structure* skin : skins_) model_.skins.push_back(readSkin(source_, *skin, nodeOf_));

        const auto materials = createMaterials(std::move(materials_), images_, source_.context);
        for (const auto& [geometry, part, material] : materialUses_)
            model_.geometries[geometry].parts[part].material = materials[material];

        for (const Structure* clip : root.all("Clip"))
            if (const auto found = clips_.find(clip->index("index")); found != clips_.end())
                found->second.name = nameOf(*clip);
        for (auto& [index, clip] : clips_) model_.animations.push_back(std::move(clip));
    }

private:
    struct MaterialUse {
        std::size_t geometry, part, material;
    };

    /// Recursive, to the depth that the parser allows.
    void addChildren(const Structure& structure, ModelIndex parent) {
        for (const Structure* child : structure.children)
            if (isNode(child)) addChildren(*child, addNode(*child, parent));
    }

    std::uint32_t addNode(const Structure& structure, ModelIndex parent) {
        driven_.clear();
        const std::uint32_t node = nodeOf_[&structure] = addPlace(structure, parent, false);
        const Structure* reference = structure.find("ObjectRef");
        const std::string kind(structure.identifier.substr(0, structure.identifier.size() - 4));
        const Structure* object = reference ? source_.follow(*reference, kind + "Object") : nullptr;
        if (object) {
            // The object gets a node of its own where something applies to it and must not reach the children.
            const bool hidden = kind == "Geometry" && !structure.flag("visible", object->flag("visible", true));
            const bool apart = std::ranges::any_of(structure.children, [&](const Structure* child) {
                return isTransform(*child) ? child->flag("object", false) : hidden && isNode(child);
            });
            const std::uint32_t holder = apart ? addPlace(structure, node, true) : node;
            if (kind == "Geometry") attachGeometry(structure, *object, holder);
            if (kind == "Light") model_.nodes[holder].light = addLight(structure, *object);
            if (kind == "Camera") model_.nodes[holder].camera = addCamera(*object);
        }
        for (const Structure* animation : structure.all("Animation")) addAnimation(*animation);
        return node;
    }

    /// Adds a node with the transforms of `structure` that apply to its object alone, or with the others.
    std::uint32_t addPlace(const Structure& structure, ModelIndex parent, bool ofObject) {
        if (const std::uint64_t limit = source_.context.limits().nodes; model_.nodes.size() >= limit)
            fail(ErrorCode::LimitExceeded, "the scene has more than ", limit, " nodes (Limits::nodes)");
        const std::uint32_t index = nextIndex(model_.nodes);
        TransformStack stack;
        for (const Structure* child : structure.children) {
            if (!isTransform(*child) || child->flag("object", false) != ofObject) continue;
            const TransformStep step = readStep(*child, source_.metrics);
            driven_[child] = {index, nextIndex(stack.steps), step.kind};
            stack.steps.push_back(step);
        }
        ModelNode node{.name = ofObject ? "" : nameOf(structure), .parent = parent, .transform = stack.transform()};
        if (!stack.steps.empty() && structure.find("Animation")) {
            node.stack = nextIndex(model_.stacks);
            model_.stacks.push_back(std::move(stack));
        }
        model_.nodes.push_back(std::move(node));
        return index;
    }

    std::uint32_t addCamera(const Structure& object) {
        return remember(indexOf_, &object, [&] {
            model_.cameras.push_back(readLens(object, source_.metrics));
            return nextIndex(model_.cameras) - 1;
        });
    }

    std::uint32_t addLight(const Structure& node, const Structure& object) {
        const bool shadow = node.flag("shadow", object.flag("shadow", true));
        return remember(lightOf_, {&object, shadow}, [&] {
            model_.lights.emplace_back(readLight(object, source_.metrics)).castShadow = shadow;
            return nextIndex(model_.lights) - 1;
        });
    }

    std::uint32_t addMaterial(const Structure& material) {
        return remember(indexOf_, &material, [&] {
            materials_.push_back(readMaterial(source_, material, images_));
            return nextIndex(materials_) - 1;
        });
    }

    std::uint32_t addGeometry(const Structure& object, const Geometry& geometry, const MaterialRefs& references) {
        source_.budget.spend(geometry.parts.size(), sizeof(MeshPart) + sizeof(MaterialUse));
        source_.budget.spend(object.name.size(), 1);
        GeometryObject result{std::string(object.name.substr(1))};
        for (const auto& [part, materialIndex] : geometry.parts) {
            if (const auto found = references.find(materialIndex); found != references.end() && found->second)
                materialUses_.push_back({model_.geometries.size(), result.parts.size(), addMaterial(*found->second)});
            result.parts.push_back(part);
        }
        model_.geometries.push_back(std::move(result));
        return nextIndex(model_.geometries) - 1;
    }

    void attachGeometry(const Structure& structure, const Structure& object, std::uint32_t index) {
        ModelNode& node = model_.nodes[index];
        const auto flag = [&](std::string_view name) { return structure.flag(name, object.flag(name, true)); };
        node.flags = {.visible = flag("visible"), .castShadow = flag("shadow"), .motionBlur = flag("motion_blur")};

        const Geometry& geometry = remember(geometries_, &object, [&] { return readGeometry(source_, object); });
        MaterialRefs references;
        for (const Structure* reference : structure.all("MaterialRef"))
            references[reference->index("index")] = source_.follow(*reference, "Material");
        node.geometry =
            remember(geometryOf_, {&object, references}, [&] { return addGeometry(object, geometry, references); });
        if (geometry.skin)
            node.skin = remember(indexOf_, geometry.skin, [&] {
                skins_.push_back(geometry.skin);
                return nextIndex(skins_) - 1;
            });

        source_.budget.spend(geometry.morphPositions.size(), sizeof(float));
        node.morphWeights.resize(geometry.morphPositions.size());
        for (const Structure* weight : structure.all("MorphWeight")) {
            const auto target = geometry.morphPositions.find(weight->index("index"));
            if (target == geometry.morphPositions.end()) continue;
            node.morphWeights[target->second] = static_cast<float>(weight->values(1)[0]);
            driven_[weight] = {index, target->second};
        }
    }

    void addAnimation(const Structure& animation) {
        const auto seconds = [&](std::string_view key, float fallback) {
            const auto given = animation.number(key, openddl::DataType::Float);
            return given ? static_cast<float>(*given * source_.metrics.seconds) : fallback;
        };
        for (const Structure* track : animation.all("Track")) {
            const Structure* target = source_.document.resolve(*animation.parent, track->text("target", "null"));
            if (!target || target->parent != animation.parent)
                track->reject("must have a transform or a morph weight of its own node as its target");
            // Such as the weight of morph target 0, which is whatever the others leave.
            const auto found = driven_.find(target);
            if (found == driven_.end()) continue;
            const auto& [node, index, kind] = found->second;
            Curve curve = readTrack(*track, kind, source_.metrics);
            const float begin = seconds("begin", curve.times.front()), end = seconds("end", curve.times.back());
            Animation& clip =
                clips_.try_emplace(animation.index("clip"), Animation{.begin = begin, .end = begin}).first->second;
            clip.begin = std::min(clip.begin, begin);
            clip.end = std::max(clip.end, end);
            clip.channels.push_back(
                {node, kind ? ChannelTarget::Step : ChannelTarget::MorphWeights, index, std::move(curve)});
        }
    }

    Source& source_;
    ModelData& model_;

    std::map<const Structure*, std::uint32_t> nodeOf_;
    /// The position of each camera, material and skin in its own list.
    std::map<const Structure*, std::uint32_t> indexOf_;
    /// A node can change its light's shadow and supplies its geometry's materials, so those are part of the key.
    std::map<std::pair<const Structure*, bool>, std::uint32_t> lightOf_;
    std::map<std::pair<const Structure*, MaterialRefs>, std::uint32_t> geometryOf_;
    std::map<const Structure*, Geometry> geometries_;
    /// Of the node being read.
    std::map<const Structure*, Driven> driven_;

    // What can be finished only once every node is known.
    std::vector<const Structure*> skins_;
    std::vector<PendingMaterial> materials_;
    std::vector<ImageRequest> images_;
    std::vector<MaterialUse> materialUses_;
    std::map<std::uint32_t, Animation> clips_;
};

} // namespace

void readScene(Source& source, ModelData& model) {
    SceneReader(source, model).read();
}

} // namespace sheaf::opengex
