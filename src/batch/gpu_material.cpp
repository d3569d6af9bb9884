#include "batch/gpu_material.hpp"

#include "batch/gpu_instance.hpp"
#include "batch/gpu_library.hpp"
#include "core/text.hpp"

namespace sheaf {
namespace {

/// The material and light tables, the environment and its lookup table, shadows, occlusion and the scene's colour.
constexpr int samplersOfAFrame = 7;

} // namespace

GpuMaterial::GpuMaterial(GpuLibrary& library, std::shared_ptr<const Material> material)
    : GpuCopy(material, library.staleMaterials), library_(library), material_(std::move(material)) {
    for (std::size_t slot = 0; slot < material_->textures().size(); ++slot)
        if (material_->textures()[slot].image) announced_.push_back(textureAt(slot));
    markStale();
}

std::shared_ptr<GpuTexture> GpuMaterial::textureAt(std::size_t slot) const {
    const EffectDescription& effect = material_->effect()->description();
    const std::shared_ptr<Image>& image = material_->textures()[slot].image;
    // A plain program reads the stored values, as it did where it came from.
    return effect.program ? library_.texture(image, MapContent::Data, TextureKind::Flat)
                          : library_.texture(image, effect.maps[slot].content, TextureKind::Array);
}

void GpuMaterial::refresh() {
    const bool isPlain = material_->effect()->description().program.has_value();
    MaterialLayout layout(*material_, library_.renderer.capabilities().maxSamplers - (isPlain ? 0 : samplersOfAFrame));
    std::vector<Binding> bindings = bind(layout);
    announced_.clear();
    std::vector<int> layers(layout.maps.size());
    for (const Binding& binding : bindings) layers[binding.slot] = binding.surface.layer;
    const std::vector<glm::vec4> entries = layout.pack(*material_, layers);

    if (layout != layout_ || bindings != bindings_ || material_->effect() != effect_) {
        effect_ = material_->effect();
        library_.materialEntries.fit(entries_, entries.size());
        if (library_.materialEntries.end() > GpuInstance::NoShadows)
            fail(ErrorCode::LimitExceeded, "the materials in use need more than 2^24 table entries");
        layout_ = std::move(layout);
        bindings_ = std::move(bindings);
        watched_.clear();
        for (const Binding& binding : bindings_) watched_.emplace_back(binding.texture, [this] { followTexture(); });
        revision_ = library_.noteRefiling();
        tellWatchers();
        warnOfDroppedMaps();
    }
    std::ranges::copy(entries, library_.materialTable.edit(entries_.first(), entries.size()).begin());
    if (changesShape(*material_->effect(), *layout_)) tellWatchers();
}

void GpuMaterial::followTexture() {
    const auto hasMoved = [](const Binding& binding) { return !binding.texture->liesAt(binding.surface); };
    if (std::ranges::any_of(bindings_, hasMoved)) markStale();
    if (changesShape(*effect_, *layout_)) tellWatchers();
}

std::vector<GpuMaterial::Binding> GpuMaterial::bind(const MaterialLayout& layout) const {
    std::vector<Binding> bindings;
    for (std::size_t slot = 0; slot < layout.maps.size(); ++slot) {
        if (!layout.maps[slot].present) continue;
        const Texture& texture = material_->textures()[slot];
        const std::shared_ptr<GpuTexture> copy = textureAt(slot);
        const bool isSmooth = texture.sampler.mipmaps != MipFilter::None && texture.sampler.minify == Filter::Linear &&
                              texture.sampler.magnify == Filter::Linear;
        bindings.push_back({slot, copy, copy->surface(),
                            library_.renderer.sampler({texture.sampler, isSmooth ? library_.options.anisotropy : 1})});
    }
    return bindings;
}

void GpuMaterial::warnOfDroppedMaps() const {
    for (std::size_t slot = 0; slot < layout_->maps.size(); ++slot)
        if (material_->textures()[slot].image && !layout_->maps[slot].present && library_.options.onWarning)
            library_.options.onWarning(concat("material \"", material_->name(), "\" has more maps than the device has ",
                                              "samplers; its ", material_->effect()->description().maps[slot].name,
                                              " is left out"));
}

Queue GpuMaterial::queue() const {
    if (layout_->defines("SHADOW_CATCHER")) return Queue::Underlay;
    if (layout_->defines("TRANSMISSION")) return Queue::Transmissive;
    if (layout_->defines("ALPHA_BLEND")) return Queue::Blended;
    return layout_->defines("ALPHA_MASK") ? Queue::Masked : Queue::Opaque;
}

} // namespace sheaf
