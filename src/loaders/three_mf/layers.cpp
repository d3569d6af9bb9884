#include "loaders/three_mf/layers.hpp"

#include <sheaf/core/color.hpp>

namespace sheaf::three_mf {
namespace {

using Kind = PropertyGroup::Kind;

std::size_t layerCount(const CornerProperties& properties) {
    return std::max<std::size_t>(properties.group->layers.size(), 1);
}

/// What a triangle names in one of its layers.
CornerProperties layerOf(const CornerProperties& properties, std::size_t layer) {
    const PropertyGroup& group = *properties.group;
    CornerProperties own = properties;
    if (group.kind == Kind::Layers) {
        own.group = group.layers[layer].group;
        for (int i = 0; i < 3; ++i)
            own.indices[i] = group.layerIndices[properties.indices[i] * group.layers.size() + layer];
    }
    // Materials make no gradients.
    if (own.group->kind == Kind::Materials) own.indices = glm::uvec3(own.indices[0]);
    return own;
}

bool multiplies(const CornerProperties& properties, std::size_t layer) {
    return layer > 0 && properties.group->layers[layer].multiplies;
}

glm::vec4 blend(const glm::vec4& below, const glm::vec4& layer, bool isMultiplied) {
    if (isMultiplied) return {glm::vec3(below) * glm::vec3(layer), below.a};
    return glm::mix(below, glm::vec4(glm::vec3(layer), 1), layer.a);
}

bool liesOutside(const SourceTexture& source, const glm::vec2& uv) {
    return glm::any(source.endsAtEdge && glm::notEqual(uv, glm::clamp(uv, 0.0f, 1.0f)));
}

void addTexture(Appearance& appearance, const CornerProperties& layer, bool isLowest, bool isMultiplied) {
    const SourceTexture& source = *layer.group->texture;
    if (!source.texture.image) return;
    const bool hidesAll = isLowest || (!isMultiplied && source.texture.image->format().channels % 2 == 1);
    appearance.needsBaking |= !hidesAll && (!isMultiplied || appearance.texture);
    appearance.texture = &source;
    for (int i = 0; i < 3; ++i) {
        appearance.uvs[i] = layer.group->uvs[layer.indices[i]];
        appearance.needsBaking |= liesOutside(source, appearance.uvs[i]);
    }
    if (hidesAll || !appearance.colors) appearance.colors = {glm::vec4(1), glm::vec4(1), glm::vec4(1)};
}

void addColors(Appearance& appearance, const CornerProperties& layer, bool isMultiplied) {
    appearance.needsBaking |= appearance.texture && !isMultiplied;
    std::array<glm::vec4, 3> colors{};
    for (int i = 0; i < 3; ++i) {
        const glm::vec4& color = layer.group->colors[layer.indices[i]];
        const float lowestAlpha = layer.group->kind == Kind::Materials ? color.a : 1;
        colors[i] = appearance.colors ? blend((*appearance.colors)[i], color, isMultiplied)
                                      : glm::vec4(glm::vec3(color), lowestAlpha);
    }
    appearance.colors = colors;
}

/// `texel` is a whole number, but may be too large for an int.
int wrapTexel(double texel, int size, Wrap wrap) {
    if (wrap == Wrap::Clamp || (texel >= 0 && texel < size))
        return static_cast<int>(std::clamp(texel, 0.0, size - 1.0));
    const int period = wrap == Wrap::Mirror ? 2 * size : size;
    const int place = (static_cast<int>(std::fmod(texel, period)) + period) % period;
    return place < size ? place : period - 1 - place;
}

/// Filters the stored values, as the specification asks, and then makes them linear.
glm::vec4 sample(const SourceTexture& source, const glm::vec2& uv) {
    if (liesOutside(source, uv) || !std::isfinite(uv.x + uv.y)) return {1, 1, 1, 0};
    const Image& image = *source.texture.image;
    const Sampler& sampler = source.texture.sampler;
    const glm::dvec2 place = glm::dvec2(uv.x, 1 - uv.y) * glm::dvec2(image.width(), image.height()) - 0.5;
    const glm::dvec2 corner = glm::floor(place);
    const glm::vec2 share = sampler.magnify == Filter::Nearest ? glm::round(place - corner) : place - corner;
    const auto row = [&](double texel) {
        const int y = wrapTexel(texel, image.height(), sampler.wrapV);
        return glm::mix(image.pixel(wrapTexel(corner.x, image.width(), sampler.wrapU), y),
                        image.pixel(wrapTexel(corner.x + 1, image.width(), sampler.wrapU), y), share.x);
    };
    const glm::vec4 stored = glm::mix(row(corner.y), row(corner.y + 1), share.y);
    return {srgbToLinear(glm::vec3(stored)), stored.a};
}

} // namespace

Appearance appearanceOf(const CornerProperties& properties) {
    Appearance appearance{.finish = properties.group->finishOf(properties.indices[0])};
    const CornerProperties lowest = layerOf(properties, 0);
    if (lowest.group->kind == Kind::Materials) {
        appearance.materials = lowest.group;
        appearance.material = lowest.indices[0];
    }
    if (properties.group->kind == Kind::Materials) return appearance;

    for (std::size_t i = 0; i < layerCount(properties); ++i) {
        const CornerProperties layer = layerOf(properties, i);
        if (!appearance.finish) appearance.finish = layer.group->finishOf(layer.indices[0]);
        // What lies on a material covers it, whatever the method.
        const bool coversMaterial = i == 1 && appearance.materials && multiplies(properties, i);
        if (coversMaterial) appearance.colors = {glm::vec4(1), glm::vec4(1), glm::vec4(1)};
        if (layer.group->kind == Kind::Coordinates)
            addTexture(appearance, layer, i == 0, multiplies(properties, i));
        else
            addColors(appearance, layer, multiplies(properties, i));
    }
    return appearance;
}

LayerStack::LayerStack(const CornerProperties& properties, const glm::vec4& beneath) : beneath_(beneath) {
    startsWithMaterial_ = layerOf(properties, 0).group->kind == Kind::Materials;
    for (std::size_t i = 0; i < layerCount(properties); ++i) {
        const auto [group, indices] = layerOf(properties, i);
        if (group->texture && !group->texture->texture.image) continue;
        if (i == 1 && startsWithMaterial_ && multiplies(properties, i))
            layers_.front().colors = {glm::vec4(1), glm::vec4(1), glm::vec4(1)};
        Layer& layer = layers_.emplace_back(Layer{multiplies(properties, i), group->texture});
        for (int corner = 0; corner < 3; ++corner) {
            if (layer.texture)
                layer.uvs[corner] = group->uvs[indices[corner]];
            else
                layer.colors[corner] = group->colors[indices[corner]];
        }
    }
}

glm::vec4 LayerStack::colorAt(const glm::vec3& weights) const {
    glm::vec4 result = beneath_;
    for (const Layer& layer : layers_) {
        const glm::vec2 uv = layer.uvs * weights;
        const glm::vec4 color =
            layer.texture ? sample(*layer.texture, uv) : glm::clamp(layer.colors * weights, 0.0f, 1.0f);
        if (&layer != &layers_.front())
            result = blend(result, color, layer.multiplies);
        else if (!layer.texture || !liesOutside(*layer.texture, uv))
            result = {glm::vec3(color), startsWithMaterial_ ? color.a : 1};
    }
    return result;
}

float LayerStack::texelsAcross() const {
    float longest = 0;
    for (const Layer& layer : layers_) {
        if (!layer.texture) continue;
        const Image& image = *layer.texture->texture.image;
        const glm::vec2 size(image.width(), image.height());
        for (int i = 0; i < 3; ++i)
            longest = std::max(longest, glm::length((layer.uvs[i] - layer.uvs[(i + 1) % 3]) * size));
    }
    return longest;
}

} // namespace sheaf::three_mf
