#pragma once

#include "loaders/fbx/geometry/geometry.hpp"
#include "loaders/fbx/materials/shading.hpp"
#include "loaders/fbx/materials/textures.hpp"

namespace sheaf::fbx {

/// Makes the materials that surfaces need, each once.
class Materials {
public:
    explicit Materials(const Document& document) : document_(document), textures_(document) {}

    /// Adds what the materials of `node` ask of its mesh.
    void addNeeds(const Object& node, GeometryNeeds& needs);
    /// For each surface of `geometry` as `node` shows it, a position in `take`'s list.
    [[nodiscard]] std::vector<std::uint32_t> bind(const Object& node, const Geometry& geometry);
    [[nodiscard]] std::vector<SourceMaterial> take() { return std::move(sources_); }

private:
    /// A material before any mesh is known.
    struct Unbound {
        ShadingModel model;
        std::map<MapRole, const FileTexture*> textures;
    };
    /// All that makes one bound material differ from another.
    struct Binding {
        const Object* material;
        std::map<MapRole, const FileTexture*> textures;
        std::optional<std::string_view> secondUvSet;
        bool isPlainUnderColors;

        friend auto operator<=>(const Binding&, const Binding&) = default;
    };

    const Unbound& describe(const Object& material);
    [[nodiscard]] SourceMaterial make(const Binding& binding);

    const Document& document_;
    Textures textures_;
    std::map<const Object*, Unbound> described_;
    std::map<Binding, std::uint32_t> positions_;
    std::vector<SourceMaterial> sources_;
};

} // namespace sheaf::fbx
