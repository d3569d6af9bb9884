#pragma once

#include <sheaf/resource/load_context.hpp>

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace sheaf {

/// What a file says that a texture is for. Files mix `Normal` and `Bump` up, so the pixels decide between those two.
enum class MapRole {
    Color,
    Specular,
    Emissive,
    Opacity,
    Normal,
    Bump,
    Height,
    Occlusion,
    Metallic,
    Roughness,
    Glossiness
};

/// A texture as a file names it.
struct SourceMap {
    ImageRequest request; ///< Not used if `texture` has an image already.
    Texture texture;
    float strength = 1; ///< Of a normal or bump map.
};

/// The shading models that the older formats have between them.
enum class Shading { Phong, Physical, Unlit };

/// A material as the formats before glTF describe one, with its colours made linear and its images not yet read.
struct SourceMaterial {
    std::string name;
    Shading shading = Shading::Phong;
    std::optional<glm::vec3> color;
    /// Whether `color` multiplies its map. If not, it shows only where the image is missing.
    bool colorTintsMap = true;
    float opacity = 1;
    glm::vec3 emissive{0};
    glm::vec3 specular{0};
    float specularPower = 0; ///< 0 is no highlight.
    /// For `Shading::Physical`, in the words of the pbr effect.
    std::map<std::string, ParameterValue> physical;
    std::map<MapRole, SourceMap> maps;
    bool blendsVertexAlpha = false;
    bool doubleSided = true;

    /// For surfaces to which a file gives no material: light grey, or white under vertex colours.
    [[nodiscard]] static SourceMaterial plain(bool hasVertexColors);
};

/// `srgbToLinear` for a colour that may exceed 1. The excess is an intensity, which the curve must not bend.
[[nodiscard]] glm::vec3 brightSrgbToLinear(const glm::vec3& color);

/// Reads the images, all in parallel, decides from them what is transparent, and asks the material factory.
/// Afterwards `sources` have only the maps that could be read.
[[nodiscard]] std::vector<std::shared_ptr<Material>> createMaterials(std::span<SourceMaterial> sources,
                                                                     LoadContext& context);

} // namespace sheaf
