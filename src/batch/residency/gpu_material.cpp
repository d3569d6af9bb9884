#include "batch/residency/gpu_material.hpp"

#include "batch/programs/gpu_instance.hpp"
#include "core/text.hpp"

namespace sheaf {
namespace {

/// The material and light tables, the environment and its lookup table, shadows, occlusion and the scene's colour.
constexpr int samplersOfAFrame = 7;

/// The cutoff that a map meets, if it gives a masked material its alpha: one of opacity, or the effect's first.
Cutoff cutoffOf(const Material& material, std::size_t slot) {
    const MapContent content = material.effect()->description().maps[slot].content;
    const bool hasAlpha = material.textures()[slot].image->format().channels % 2 == 0;
    const bool givesAlpha = content == MapContent::Opacity || (slot == 0 && hasAlpha);
    const float cutoff = material.alphaCutoff();
    if (material.alphaMode() != AlphaMode::Mask || !givesAlpha || !(cutoff > 0 && cutoff <= 1)) return std::nullopt;
    // So that an animated cutoff seldom needs new mipmaps.
    constexpr float steps = 20;
    return std::clamp(std::round(cutoff * steps), 1.f, steps - 1) / steps;
}

} // namespace

GpuMaterial::GpuMaterial(MaterialStorage& storage, std::shared_ptr<const Material> material)
    : GpuCopy(material, storage.stale), storage_(storage), material_(std::move(material)) {
    for (std::size_t slot = 0; slot < material_->textures().size(); ++slot)
        if (material_->textures()[slot].image) announced_.push_back(textureAt(slot));
    markStale();
}

std::shared_ptr<GpuTexture> GpuMaterial::textureAt(std::size_t slot) const {
    const EffectDescription& effect = material_->effect()->description();
    const std::shared_ptr<Image>& image = material_->textures()[slot].image;
    const Cutoff cutoff = cutoffOf(*material_, slot);
    // A plain program reads the stored values, as it did where it came from.
    return effect.program ? storage_.textures.acquire(image, MapContent::Data, TextureKind::Flat, cutoff)
                          : storage_.textures.acquire(image, effect.maps[slot].content, TextureKind::Array, cutoff);
}

void GpuMaterial::refresh() {
    const bool isPlain = material_->effect()->description().program.has_value();
    MaterialLayout layout(*material_, storage_.renderer.capabilities().maxSamplers - (isPlain ? 0 : samplersOfAFrame));
    std::vector<Binding> bindings = bind(layout);
    announced_.clear();
    std::vector<int> layers(layout.maps.size());
    for (const Binding& binding : bindings) {
        layers[binding.slot] = binding.surface.layer;
        layout.maps[binding.slot].reading = binding.texture->reading();
    }
    const std::vector<glm::vec4> entries = layout.pack(*material_, layers);

    const bool belongsInAnotherBatch = layout != layout_ || bindings != bindings_ || material_->effect() != effect_;
    if (belongsInAnotherBatch) takeOn(std::move(layout), std::move(bindings), entries.size());
    const std::span<glm::vec4> stored = storage_.table.edit(entries_.first(), entries.size());
    if (belongsInAnotherBatch || !std::ranges::equal(entries, stored)) lookRevision_ = storage_.looks.tick();
    std::ranges::copy(entries, stored.begin());
    if (belongsInAnotherBatch || traits().changesShadow()) tellWatchers();
    if (belongsInAnotherBatch) warnOfDroppedMaps();
}

void GpuMaterial::takeOn(MaterialLayout layout, std::vector<Binding> bindings, std::size_t entryCount) {
    storage_.entries.fit(entries_, entryCount);
    if (storage_.entries.end() > GpuInstance::materialEntryBits)
        fail(ErrorCode::LimitExceeded, "the materials in use need more than 2^23 table entries");

    revision_ = storage_.clock.tick();
    if (material_->effect() != effect_ || bindings != bindings_ || !layout.sharesBindingsWith(*layout_))
        bindingRevision_ = revision_;
    effect_ = material_->effect();
    layout_ = std::move(layout);
    bindings_ = std::move(bindings);
    watched_.clear();
    for (const Binding& binding : bindings_) watched_.emplace_back(binding.texture, [this] { followTexture(); });
}

void GpuMaterial::followTexture() {
    const auto isOutOfDate = [this](const Binding& binding) {
        const GpuTexture& texture = *binding.texture;
        return !texture.liesAt(binding.surface) || texture.reading() != layout_->maps[binding.slot].reading;
    };
    if (std::ranges::any_of(bindings_, isOutOfDate)) markStale();
    lookRevision_ = storage_.looks.tick();
    if (traits().changesShadow()) tellWatchers();
}

std::vector<GpuMaterial::Binding> GpuMaterial::bind(const MaterialLayout& layout) const {
    std::vector<Binding> bindings;
    for (std::size_t slot = 0; slot < layout.maps.size(); ++slot) {
        if (!layout.maps[slot].present) continue;
        const Texture& texture = material_->textures()[slot];
        const std::shared_ptr<GpuTexture> copy = textureAt(slot);
        const bool isSmooth = texture.sampler.mipmaps != MipFilter::None && texture.sampler.minify == Filter::Linear &&
                              texture.sampler.magnify == Filter::Linear;
        // Anisotropic filtering averages the alphas of a larger mipmap, which would thin a cut-out after all.
        const int anisotropy = isSmooth && !cutoffOf(*material_, slot) ? storage_.anisotropy : 1;
        bindings.push_back({slot, copy, copy->surface(), storage_.renderer.sampler({texture.sampler, anisotropy})});
    }
    return bindings;
}

void GpuMaterial::warnOfDroppedMaps() const {
    for (std::size_t slot = 0; slot < layout_->maps.size(); ++slot)
        if (material_->textures()[slot].image && !layout_->maps[slot].present && storage_.onWarning)
            storage_.onWarning(concat("material \"", material_->name(), "\" has more maps than the device has ",
                                      "samplers; its ", material_->effect()->description().maps[slot].name,
                                      " is left out"));
}

} // namespace sheaf
