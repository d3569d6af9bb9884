#pragma once

#include <sheaf/resource/parameter.hpp>
#include <sheaf/resource/resource.hpp>
#include <sheaf/resource/shader.hpp>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sheaf {

/// A value that each material of an effect may set. Its default also gives its type.
struct EffectParameter {
    std::string name;            ///< A member of `material` in GLSL.
    ParameterValue defaultValue; ///< It also gives the type.
    /// A macro that is defined only for materials whose value is not the default, so the others compile less.
    std::string feature;
};

/// How a map's image is understood.
enum class MapContent {
    Color,   ///< Colours, which integer images store as sRGB.
    Data,    ///< Plain numbers.
    Opacity, ///< One number, read as `.a`: the image's alpha if it has any transparency, and else its first channel.
};

/// A texture that each material of an effect may set. Its position in the effect's list is its slot.
struct EffectMap {
    std::string name;                       ///< A function in GLSL.
    MapContent content = MapContent::Color; ///< Whether its texels are sRGB.
    /// What reading the map gives in a material that has not set it.
    glm::vec4 defaultValue{1};
};

/// A named variant of an effect.
struct Technique {
    std::string name = "default"; ///< For `Material::setTechnique`.
    /// Each is "NAME" or "NAME VALUE".
    std::vector<std::string> defines;
};

/// Whole shader stages, used as they are. `geometry` may be null.
struct PlainProgram {
    std::shared_ptr<const Shader> vertex;   ///< Required.
    std::shared_ptr<const Shader> geometry; ///< Optional.
    std::shared_ptr<const Shader> fragment; ///< Required.
};

/// What an effect is made from: either `surface` or `program`.
struct EffectDescription {
    std::string name; ///< For errors and files.
    /// Defines `void surface(inout Surface s)`; Sheaf adds the batching and the light.
    std::shared_ptr<const Shader> surface;
    std::optional<PlainProgram> program;     ///< In place of `surface`.
    std::vector<EffectParameter> parameters; ///< What materials can set.
    std::vector<EffectMap> maps;             ///< The textures that materials can give.
    /// The first is the default. Left empty, there is one, named "default".
    std::vector<Technique> techniques;
    /// Optional beside `surface`. Defines `void displace(inout Vertex v)`.
    std::shared_ptr<const Shader> displacement;
    /// The furthest that `displace` moves a vertex, in the mesh's units, so that culling allows for it.
    float displacementReach = 0;
};

/// What drawing must know of an effect's `surface`. It is read from the code, so that no effect can state it wrongly.
struct EffectTraits {
    bool discards = false; ///< It may discard a fragment, so that its triangles can have holes.
    bool isUnlit = false;  ///< It defines `UNLIT` for every material.
};

/// A shading model: shader code, and the parameters, maps and techniques that its materials choose from. Immutable.
class SHEAF_API Effect : public IResource {
public:
    /// Throws if a name is repeated or is no GLSL identifier, or unless there is exactly one kind of code.
    explicit Effect(EffectDescription description);

    /// "pbr": glTF's metallic-roughness model.
    [[nodiscard]] static std::shared_ptr<const Effect> pbr();
    /// "specular-glossiness": the same light model with its other set of inputs.
    [[nodiscard]] static std::shared_ptr<const Effect> specularGlossiness();
    /// "classic": ambient, diffuse and specular colours, as OBJ, 3DS, X and OpenGEX files describe them.
    [[nodiscard]] static std::shared_ptr<const Effect> classic();
    /// "unlit": a colour and a texture that light does not change.
    [[nodiscard]] static std::shared_ptr<const Effect> unlit();
    /// "shadow-catcher": invisible but for the shadows that fall on it.
    [[nodiscard]] static std::shared_ptr<const Effect> shadowCatcher();
    /// The built-in effect of that name, or null.
    [[nodiscard]] static std::shared_ptr<const Effect> builtin(std::string_view name);

    /// It never changes.
    [[nodiscard]] const EffectDescription& description() const { return description_; }
    /// A plain program has the defaults.
    [[nodiscard]] const EffectTraits& traits() const { return traits_; }
    /// The description's.
    [[nodiscard]] const std::string& name() const { return description_.name; }

    /// Each gives a position in the description's list, or throws an error that lists the right names.
    [[nodiscard]] std::size_t parameterIndex(std::string_view name) const;
    /// The same for a map.
    [[nodiscard]] std::size_t mapIndex(std::string_view name) const;
    /// The same for a technique.
    [[nodiscard]] std::size_t techniqueIndex(std::string_view name) const;

private:
    EffectDescription description_;
    EffectTraits traits_;
};

} // namespace sheaf
