#include "loaders/gltf/animation_pointers.hpp"

#include "loaders/gltf/material_sources.hpp"

#include <charconv>

namespace sheaf::gltf {
namespace {

struct AttachmentPath {
    std::string_view path;
    ChannelTarget target;
    float factor = 1;
};

constexpr float degreesPerRadian = glm::degrees(1.0f);

constexpr AttachmentPath lightPaths[] = {
    {"color", ChannelTarget::LightColor},
    {"intensity", ChannelTarget::LightIntensity},
    {"range", ChannelTarget::LightRange},
    {"spot/innerConeAngle", ChannelTarget::LightInnerConeDegrees, degreesPerRadian},
    {"spot/outerConeAngle", ChannelTarget::LightOuterConeDegrees, degreesPerRadian},
};

constexpr AttachmentPath cameraPaths[] = {
    {"perspective/yfov", ChannelTarget::LensFovDegrees, degreesPerRadian},
    {"perspective/znear", ChannelTarget::LensNearPlane},
    {"perspective/zfar", ChannelTarget::LensFarPlane},
    {"orthographic/ymag", ChannelTarget::LensHeight, 2},
    {"orthographic/znear", ChannelTarget::LensNearPlane},
    {"orthographic/zfar", ChannelTarget::LensFarPlane},
};

/// If `path` starts with `list` and then a position below `count`, takes those and the next slash off it.
ModelIndex takeEntry(std::string_view& path, std::string_view list, std::size_t count) {
    if (!path.starts_with(list)) return std::nullopt;
    const std::string_view rest = path.substr(list.size()), digits = rest.substr(0, rest.find('/'));
    std::uint32_t index = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), index);
    if (error != std::errc() || end != digits.data() + digits.size() || index >= count) return std::nullopt;
    path = rest.substr(std::min(digits.size() + 1, rest.size()));
    return index;
}

Pointee inAttachment(ModelIndex node, std::string_view path, std::span<const AttachmentPath> known) {
    // The width of a lens follows from the picture's shape.
    if (!node || path == "perspective/aspectRatio" || path == "orthographic/xmag") return IdlePointer();
    const auto found = std::ranges::find(known, path, &AttachmentPath::path);
    if (found == known.end()) return UnknownPointer();
    return AttachmentPointer{*node, found->target, found->factor};
}

std::optional<MaterialTarget> placementTarget(std::string_view path) {
    if (path == "/extensions/KHR_texture_transform/offset") return MaterialTarget::MapOffset;
    if (path == "/extensions/KHR_texture_transform/rotation") return MaterialTarget::MapRotation;
    if (path == "/extensions/KHR_texture_transform/scale") return MaterialTarget::MapScale;
    return std::nullopt;
}

} // namespace

PointerResolver::PointerResolver(const Asset& asset, const ScenePlaces& places)
    : places_(places), materials_(asset.root["materials"].items()),
      lightNodes_(asset.root.extension("KHR_lights_punctual")["lights"].items().size()),
      cameraNodes_(asset.root["cameras"].items().size()) {
    for (const NodePlace& node : places.nodes) {
        if (node.light) lightNodes_[*node.light] = node.inModel;
        if (node.camera) cameraNodes_[*node.camera] = node.inModel;
    }
}

Pointee PointerResolver::resolve(std::string_view pointer) const {
    // What they hold means something only to the program that wrote it.
    if (pointer.find("/extras/") != std::string_view::npos) return IdlePointer();
    if (const auto node = takeEntry(pointer, "/nodes/", places_.nodes.size())) return inNode(*node, pointer);
    if (const auto material = takeEntry(pointer, "/materials/", materials_.size()))
        return inMaterial(*material, pointer);
    if (const auto camera = takeEntry(pointer, "/cameras/", cameraNodes_.size()))
        return inAttachment(cameraNodes_[*camera], pointer, cameraPaths);
    if (const auto light = takeEntry(pointer, "/extensions/KHR_lights_punctual/lights/", lightNodes_.size()))
        return inAttachment(lightNodes_[*light], pointer, lightPaths);
    return UnknownPointer();
}

Pointee PointerResolver::inNode(std::uint32_t index, std::string_view path) const {
    const NodePlace& node = places_.nodes[index];
    if (!node.inModel) return IdlePointer();
    if (path == "translation" || path == "rotation" || path == "scale" || path == "weights")
        return NodePointer{&node, path};
    if (path == "extensions/KHR_node_visibility/visible")
        return AttachmentPointer{*node.inModel, ChannelTarget::Visibility};
    if (const auto weight = takeEntry(path, "weights/", node.morphTargets); weight && path.empty())
        return NodePointer{&node, "weights", weight};
    return UnknownPointer();
}

Pointee PointerResolver::inMaterial(std::uint32_t index, std::string_view path) const {
    const auto made = places_.materials.find(index);
    if (made == places_.materials.end()) return IdlePointer();
    const std::shared_ptr<Material>& material = made->second;
    if (path == "alphaCutoff") return MaterialChannel{material, MaterialTarget::AlphaCutoff};

    const JsonValue& json = materials_[index];
    for (const MaterialSource& source : shadingModelOf(json).sources) {
        const std::string start = source.path();
        if (!path.starts_with(start)) continue;
        const std::string_view rest = path.substr(start.size());
        if (!source.isMap() && rest.empty()) return MaterialChannel{material, MaterialTarget::Parameter, source.name};
        if (const auto target = placementTarget(rest); target && source.isMap())
            return MaterialChannel{material, *target, source.name, readUvPlacement(source.findIn(json))};
    }
    return UnknownPointer();
}

} // namespace sheaf::gltf
