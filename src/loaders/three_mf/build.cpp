#include "loaders/three_mf/build.hpp"

#include "loaders/three_mf/mesh_builder.hpp"

#include <utility>

namespace sheaf::three_mf {
namespace {

using ObjectKey = std::pair<PartIndex, ResourceId>;

/// The items on the plate that `scene` gives by name, or by number from 0 as scenes are counted. Empty takes them all.
std::vector<Placement> chooseItems(const std::vector<Placement>& build, const std::vector<Plate>& plates,
                                   const std::string& scene) {
    if (scene.empty() || plates.empty()) return build;
    auto plate = std::ranges::find(plates, scene, &Plate::name);
    for (std::size_t i = 0; plate == plates.end() && i < plates.size(); ++i)
        if (scene == std::to_string(i)) plate = plates.begin() + static_cast<std::ptrdiff_t>(i);
    if (plate == plates.end())
        fail(ErrorCode::NotFound, "it has no plate \"", scene, "\"; give a plate's name, or a number from 0 to ",
             plates.size() - 1);

    std::vector<Placement> items;
    std::map<ResourceId, std::uint32_t> placed;
    for (const Placement& item : build)
        if (plate->instances.contains({item.object, placed[item.object]++})) items.push_back(item);
    return items;
}

class Assembler {
public:
    Assembler(ModelParts& parts, PartIndex root, const SlicerProject& project, const Package& package,
              LoadContext& context)
        : parts_(parts), root_(root), project_(project), package_(package), context_(context),
          materials_(project, package.budget(), context) {}

    ModelData assemble() && {
        const ModelPart& root = parts_.at(root_);
        const std::vector<Placement> items = chooseItems(root.build, project_.plates, context_.options().scene);
        // A few objects that each place the next twice stand for billions of nodes, so they are counted first.
        std::uint64_t nodes = 0;
        for (const Placement& item : items) nodes = addCounts(nodes, countNodes(item, 0));
        package_.budget().spend(nodes, sizeof(ModelNode));

        model_.metadata = root.metadata;
        if (const auto title = root.metadata.find("Title"); title != root.metadata.end()) model_.name = title->second;
        const double unit = root.metersPerUnit.value_or(millimeter);
        for (const Placement& item : items) place(item, {.metersPerUnit = unit}, nullptr);
        return std::move(model_);
    }

private:
    /// What an object takes from the one that places it.
    struct Surroundings {
        ModelIndex parent;
        double metersPerUnit = millimeter;
        Filament filament = 1;
        int depth = 0;
    };

    [[nodiscard]] SourceObject& objectOf(const Placement& placement) const {
        auto& objects = parts_.at(placement.part).objects;
        const auto found = objects.find(placement.object);
        if (found == objects.end())
            fail(ErrorCode::InvalidData, "object ", placement.object, " is placed, but ",
                 package_.nameOf(placement.part), " has none of that id");
        return found->second;
    }

    [[nodiscard]] const SlicerObject& settingsOf(const Placement& placement) const {
        const auto found = project_.objects.find(placement.object);
        return placement.part == root_ && found != project_.objects.end() ? found->second : noSettings_;
    }

    [[nodiscard]] std::uint64_t addCounts(std::uint64_t a, std::uint64_t b) const {
        const std::uint64_t limit = std::min<std::uint64_t>(context_.limits().nodes, UINT32_MAX);
        if (a + b > limit)
            fail(ErrorCode::LimitExceeded, "its components make more than ", limit, " nodes (Limits::nodes)");
        return a + b;
    }

    void checkDepth(int depth) const {
        if (depth > context_.limits().nesting)
            fail(ErrorCode::LimitExceeded, "components nest more than ", context_.limits().nesting,
                 " deep (Limits::nesting)");
    }

    std::uint64_t countNodes(const Placement& placement, int depth) {
        checkDepth(depth);
        const auto [known, isNew] = nodeCounts_.try_emplace({placement.part, placement.object}, 0);
        if (!isNew && known->second == 0) fail(ErrorCode::InvalidData, "object ", placement.object, " contains itself");
        if (!isNew) return known->second;
        std::uint64_t count = 1;
        for (const Placement& component : objectOf(placement).components)
            count = addCounts(count, countNodes(component, depth + 1));
        return known->second = count;
    }

    /// `volume` is what a slicer says about this component. It may be null.
    void place(const Placement& placement, const Surroundings& around, const Volume* volume) {
        checkDepth(around.depth);
        if (model_.nodes.size() % 4096 == 0) context_.stopIfCancelled();
        const SourceObject& object = objectOf(placement);
        if (volume) warnIfHole(*volume);
        if (object.isModifier || (volume && volume->role != Volume::Role::Solid)) return;
        const SlicerObject& settings = settingsOf(placement);
        Surroundings own{.parent = static_cast<std::uint32_t>(model_.nodes.size()),
                         .metersPerUnit = parts_.at(placement.part).metersPerUnit.value_or(around.metersPerUnit),
                         .filament = around.filament,
                         .depth = around.depth + 1};
        if (settings.filament != 0) own.filament = settings.filament;
        if (volume && volume->filament != 0) own.filament = volume->filament;

        ModelNode node{.name = object.name, .parent = around.parent, .transform = placement.transform};
        if (!settings.name.empty()) node.name = settings.name;
        if (volume && !volume->name.empty()) node.name = volume->name;
        if (node.name.empty()) node.name = "object " + std::to_string(placement.object);
        package_.budget().spend(node.name.size(), 1);
        node.transform.basis *= static_cast<float>(own.metersPerUnit / around.metersPerUnit);
        node.transform = node.transform * Transform::at(object.mesh.origin);
        node.geometry = geometryOf(placement, own.filament, node.name);
        model_.nodes.push_back(std::move(node));

        for (std::size_t i = 0; i < object.components.size(); ++i) {
            Placement component = object.components[i];
            component.transform.translation -= object.mesh.origin;
            place(component, own, volumeOf(settings, i, component.object));
        }
    }

    /// Volumes are listed as the components are, and several may share an object. Only scripts write another order.
    [[nodiscard]] static const Volume* volumeOf(const SlicerObject& settings, std::size_t position, ResourceId object) {
        const std::vector<Volume>& volumes = settings.components;
        if (position < volumes.size() && volumes[position].object == object) return &volumes[position];
        const auto found = settings.componentOfObject.find(object);
        return found == settings.componentOfObject.end() ? nullptr : &volumes[found->second];
    }

    void warnIfHole(const Volume& volume) {
        if (volume.role == Volume::Role::Hole)
            context_.warn("the slicer's negative volumes are left out, and not cut from the model");
    }

    const BuiltMesh& meshOf(const Placement& placement) {
        const auto [entry, isNew] = meshes_.try_emplace({placement.part, placement.object});
        if (!isNew) return entry->second;
        SourceObject& object = objectOf(placement);
        if (object.hasBeams) context_.warn(concat("the beam lattice of object ", placement.object, " is left out"));
        if (object.mesh.faultyGroup)
            context_.warn(concat("object ", placement.object, " names a property that group ", *object.mesh.faultyGroup,
                                 " does not have, so some triangles have no colour"));
        const std::vector<Volume>& volumes = settingsOf(placement).ranges;
        for (const Volume& volume : volumes) warnIfHole(volume);
        const MeshTools tools{materials_, package_.budget(), context_, !project_.filamentColors.empty()};
        SourceMesh source = std::exchange(object.mesh, {.origin = object.mesh.origin});
        return entry->second = buildMesh(std::move(source), volumes, tools);
    }

    ModelIndex geometryOf(const Placement& placement, Filament filament, const std::string& name) {
        const BuiltMesh& built = meshOf(placement);
        if (!built.mesh) return std::nullopt;
        const auto next = static_cast<std::uint32_t>(model_.geometries.size());
        const auto [entry, isNew] = geometries_.try_emplace({&built, filament}, next);
        if (!isNew) return entry->second;

        package_.budget().spend(built.ranges.size(), sizeof(MeshPart));
        GeometryObject& geometry = model_.geometries.emplace_back(GeometryObject{name});
        for (auto [surface, firstIndex, indexCount] : built.ranges) {
            if (!surface.color && surface.filament == 0) surface.filament = filament;
            const auto material = materials_.of(surface, parts_.at(placement.part).properties);
            geometry.parts.push_back({built.mesh, material, firstIndex, indexCount});
        }
        return next;
    }

    ModelParts& parts_;
    PartIndex root_;
    const SlicerProject& project_;
    const SlicerObject noSettings_;
    const Package& package_;
    LoadContext& context_;
    Materials materials_;
    /// Of each object with all that it places. 0 while that is being counted.
    std::map<ObjectKey, std::uint64_t> nodeCounts_;
    std::map<ObjectKey, BuiltMesh> meshes_;
    std::map<std::pair<const BuiltMesh*, Filament>, std::uint32_t> geometries_;
    ModelData model_;
};

} // namespace

ModelData assembleBuild(ModelParts& parts, PartIndex root, const SlicerProject& project, const Package& package,
                        LoadContext& context) {
    return Assembler(parts, root, project, package, context).assemble();
}

} // namespace sheaf::three_mf
