#pragma once

#include "loaders/gltf/scene.hpp"

#include <optional>
#include <string_view>
#include <variant>

namespace sheaf::gltf {

/// A property of a node in the scene that glTF animates without an extension too, or one of its morph weights.
struct NodePointer {
    const NodePlace* node;
    std::string_view property;
    ModelIndex weight;
};

/// A node's visibility, or a property of its light or its camera.
struct AttachmentPointer {
    std::uint32_t node; ///< In the model.
    ChannelTarget target;
    /// From the file's unit to the model's.
    float factor = 1;
};

/// A pointer to what the scene does not use, or to what has no part in the picture.
struct IdlePointer {};
/// A pointer to what Sheaf cannot animate, or to nothing.
struct UnknownPointer {};

/// A `MaterialChannel` has all but its curve.
using Pointee = std::variant<UnknownPointer, IdlePointer, NodePointer, AttachmentPointer, MaterialChannel>;

/// Follows the JSON pointers of `KHR_animation_pointer`, such as "/materials/0/emissiveFactor", into a model.
class PointerResolver {
public:
    PointerResolver(const Asset& asset, const ScenePlaces& places);

    [[nodiscard]] Pointee resolve(std::string_view pointer) const;

private:
    [[nodiscard]] Pointee inNode(std::uint32_t index, std::string_view path) const;
    [[nodiscard]] Pointee inMaterial(std::uint32_t index, std::string_view path) const;

    const ScenePlaces& places_;
    std::vector<JsonValue> materials_;
    /// For each of the file's lights and cameras, one node of the model that has it.
    std::vector<ModelIndex> lightNodes_, cameraNodes_;
};

} // namespace sheaf::gltf
