#include <sheaf/resource/material.hpp>

#include "core/text.hpp"

#include <algorithm>
#include <cmath>

namespace sheaf {

Material::Material(std::shared_ptr<const Effect> effect, std::string name)
    : effect_(std::move(effect)), name_(std::move(name)) {
    if (!effect_) fail(ErrorCode::InvalidArgument, "material \"", name_, "\" needs an effect");
    values_.reserve(effect_->description().parameters.size());
    for (const EffectParameter& parameter : effect_->description().parameters)
        values_.push_back(parameter.defaultValue);
    textures_.resize(effect_->description().maps.size());
}

Material& Material::setEffect(std::shared_ptr<const Effect> effect) {
    Material changed(std::move(effect), name_);
    const EffectDescription &from = effect_->description(), &to = changed.effect_->description();
    for (std::size_t i = 0; i < values_.size(); ++i) {
        const auto same = std::ranges::find(to.parameters, from.parameters[i].name, &EffectParameter::name);
        if (same != to.parameters.end() && same->defaultValue.type == values_[i].type &&
            values_[i] != from.parameters[i].defaultValue)
            changed.set(same->name, values_[i]);
    }
    for (std::size_t i = 0; i < textures_.size(); ++i)
        if (std::ranges::count(to.maps, from.maps[i].name, &EffectMap::name) > 0)
            changed.setTexture(from.maps[i].name, textures_[i]);
    if (std::ranges::count(to.techniques, technique().name, &Technique::name) > 0)
        changed.setTechnique(technique().name);
    changed.setAlphaMode(alphaMode_, alphaCutoff_);
    changed.doubleSided_ = doubleSided_;
    changed.setDepth(depth_).setDrawOrder(drawOrder_).setToneMapped(toneMapped_);
    changed.extras_ = extras_;
    return assign(changed);
}

Material& Material::assign(const Material& other) {
    const auto fields = [](auto& material) {
        return std::tie(material.effect_, material.name_, material.values_, material.textures_, material.technique_,
                        material.alphaMode_, material.alphaCutoff_, material.doubleSided_, material.depth_,
                        material.drawOrder_, material.toneMapped_, material.extras_);
    };
    fields(*this) = fields(other);
    notifyChanged();
    return *this;
}

Material& Material::set(std::string_view parameter, const ParameterValue& value) {
    ParameterValue& current = values_[effect_->parameterIndex(parameter)];
    const bool widens = value.type == ParameterType::Int && current.type == ParameterType::Float;
    if (value.type != current.type && !widens)
        fail(ErrorCode::InvalidArgument, "parameter \"", parameter, "\" of effect \"", effect_->name(), "\" has type ",
             glslName(current.type), ", not ", glslName(value.type));
    for (int i = 0; i < 4; ++i)
        if (!std::isfinite(value.components[i]))
            fail(ErrorCode::InvalidArgument, "parameter \"", parameter, "\" of material \"", name_, "\" is not finite");
    current.components = value.components;
    notifyChanged();
    return *this;
}

const ParameterValue& Material::get(std::string_view parameter) const {
    return values_[effect_->parameterIndex(parameter)];
}

Material& Material::setTexture(std::string_view map, Texture texture) {
    if (texture.uvSet != 0 && texture.uvSet != 1)
        fail(ErrorCode::InvalidArgument, "map \"", map, "\" reads UV set ", texture.uvSet, "; there are 0 and 1");
    textures_[effect_->mapIndex(map)] = std::move(texture);
    notifyChanged();
    return *this;
}

const Texture& Material::texture(std::string_view map) const {
    return textures_[effect_->mapIndex(map)];
}

Material& Material::setTechnique(std::string_view technique) {
    technique_ = effect_->techniqueIndex(technique);
    notifyChanged();
    return *this;
}

Material& Material::setAlphaMode(AlphaMode mode, float cutoff) {
    alphaMode_ = mode;
    alphaCutoff_ = cutoff;
    notifyChanged();
    return *this;
}

Material& Material::setDoubleSided(bool doubleSided) {
    doubleSided_ = doubleSided;
    notifyChanged();
    return *this;
}

Material& Material::setDepth(const DepthOptions& depth) {
    if (!std::isfinite(depth.bias))
        fail(ErrorCode::InvalidArgument, "the depth bias of material \"", name_, "\" is not finite");
    depth_ = depth;
    notifyChanged();
    return *this;
}

Material& Material::setDrawOrder(int order) {
    drawOrder_ = order;
    notifyChanged();
    return *this;
}

Material& Material::setToneMapped(bool toneMapped) {
    toneMapped_ = toneMapped;
    notifyChanged();
    return *this;
}

bool Material::doubleSided() const {
    return doubleSided_.value_or(alphaMode_ == AlphaMode::Blend && effect_ == Effect::classic());
}

} // namespace sheaf
