#pragma once

#include <sheaf/resource/effect.hpp>
#include <sheaf/resource/texture.hpp>

#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sheaf {

/// What a surface's alpha does.
enum class AlphaMode {
    Opaque, ///< Nothing.
    Mask,   ///< Cuts away what is below the material's cutoff.
    Blend,  ///< Lets what is behind show through.
    /// The same for colours that have been multiplied by alpha. With an alpha of 0 they only add light.
    Premultiplied,
    Add, ///< Adds the colour times alpha to what is behind, and hides nothing: fire, sparks and glows.
};

/// Whether a surface is joined with what is behind it.
[[nodiscard]] constexpr bool isBlended(AlphaMode mode) {
    return mode != AlphaMode::Opaque && mode != AlphaMode::Mask;
}

/// How a material's surfaces meet the depth of what else is drawn.
struct DepthOptions {
    /// Off, it shows through whatever is in front of it.
    bool test = true;
    /// Off, it hides nothing that is drawn after it.
    bool write = true;
    /// Of surfaces in one plane, that with the highest bias shows. 1 is enough for a strip on a floor, at any distance.
    float bias = 0;

    /// Compares every field.
    friend bool operator==(const DepthOptions&, const DepthOptions&) = default;
};

/// Parameter values and textures for one technique of an effect. What draws it follows changes in its next frame.
/// A setter that throws changes nothing.
class SHEAF_API Material : public IResource {
public:
    /// Starts from the effect's defaults.
    explicit Material(std::shared_ptr<const Effect> effect = Effect::pbr(), std::string name = {});

    /// May be empty.
    [[nodiscard]] const std::string& name() const { return name_; }
    /// Never null.
    [[nodiscard]] const std::shared_ptr<const Effect>& effect() const { return effect_; }

    /// Keeps the values that were changed from their defaults, the maps and the technique, where `effect` has them too.
    Material& setEffect(std::shared_ptr<const Effect> effect);
    /// Takes on everything of `other`.
    Material& assign(const Material& other);

    /// An unknown name, another type, or a value that is not finite is an error. An `int` does for a `float`.
    Material& set(std::string_view parameter, const ParameterValue& value);
    /// An unknown name is an error.
    [[nodiscard]] const ParameterValue& get(std::string_view parameter) const;
    /// In the order of the effect's parameters.
    [[nodiscard]] std::span<const ParameterValue> values() const { return values_; }

    /// A texture with no image clears the map.
    Material& setTexture(std::string_view map, Texture texture);
    /// Its image is null if none was set.
    [[nodiscard]] const Texture& texture(std::string_view map) const;
    /// In the order of the effect's maps, that is, by slot.
    [[nodiscard]] std::span<const Texture> textures() const { return textures_; }

    /// An unknown name is an error that lists the right ones.
    Material& setTechnique(std::string_view technique);
    /// The effect's first, unless another was set.
    [[nodiscard]] const Technique& technique() const { return effect_->description().techniques[technique_]; }

    /// With `Mask`, what has an alpha below `cutoff` is cut away.
    Material& setAlphaMode(AlphaMode mode, float cutoff = 0.5f);
    /// `Opaque` at first.
    [[nodiscard]] AlphaMode alphaMode() const { return alphaMode_; }
    /// It counts only with `Mask`.
    [[nodiscard]] float alphaCutoff() const { return alphaCutoff_; }

    /// Whether the backs of triangles are drawn too. Until it is set, they are only in a `classic` material that
    /// blends.
    Material& setDoubleSided(bool doubleSided);
    /// Whether back faces are drawn.
    [[nodiscard]] bool doubleSided() const;

    /// A bias that is not finite is an error.
    Material& setDepth(const DepthOptions& depth);
    /// Tested and written with no bias, at first.
    [[nodiscard]] const DepthOptions& depth() const { return depth_; }

    /// Among solid parts, and among blended ones, a higher order is drawn later, whatever their distances.
    Material& setDrawOrder(int order);
    /// 0 at first.
    [[nodiscard]] int drawOrder() const { return drawOrder_; }

    /// Off, exposure and tone mapping leave its colours as they are, so an unlit one shows exactly its base colour.
    Material& setToneMapped(bool toneMapped);
    /// On at first.
    [[nodiscard]] bool toneMapped() const { return toneMapped_; }

    /// Keys of a material file that Sheaf does not know, each with its value as JSON text. Saving writes them back.
    [[nodiscard]] std::map<std::string, std::string>& extras() { return extras_; }
    /// The keys of its file that Sheaf does not know, with their values as JSON.
    [[nodiscard]] const std::map<std::string, std::string>& extras() const { return extras_; }

private:
    std::shared_ptr<const Effect> effect_;
    std::string name_;
    std::vector<ParameterValue> values_;
    std::vector<Texture> textures_;
    std::size_t technique_ = 0;
    AlphaMode alphaMode_ = AlphaMode::Opaque;
    float alphaCutoff_ = 0.5f;
    std::optional<bool> doubleSided_;
    DepthOptions depth_;
    int drawOrder_ = 0;
    bool toneMapped_ = true;
    std::map<std::string, std::string> extras_;
};

} // namespace sheaf
