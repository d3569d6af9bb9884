#include "frame/lighting/environment_cache.hpp"

#include "frame/lighting/environment_map.hpp"

#include <sheaf/gpu/image_upload.hpp>

#include <cmath>

namespace sheaf {
namespace {

/// A cube takes at most 4 MB, but a sky has the size of its image.
constexpr std::size_t mostCubes = 16, mostSkies = 4;

} // namespace

PreparedEnvironment::PreparedEnvironment(const std::shared_ptr<const Image>& image) : image_(image), isStudio_(!image) {
    if (image) image->addListener(*this);
}

PreparedEnvironment::~PreparedEnvironment() {
    if (const std::shared_ptr<const Image> image = image_.lock()) image->removeListener(*this);
}

void PreparedEnvironment::dropIfStale() {
    if (!isStale_.exchange(false)) return;
    cube_ = {};
    sky_ = {};
}

SampledTexture PreparedEnvironment::cube(IRenderer& renderer) {
    dropIfStale();
    if (cube_.empty()) {
        const EnvironmentMap map = isStudio_ ? prepareStudio() : prepareEquirectangular(*image_.lock());
        const int size = map.levels.front().size(), levels = static_cast<int>(map.levels.size());
        cube_ = renderer.createTexture({size, size, TextureFormat::Rgba16Float, TextureKind::Cube, 1, levels});
        for (int level = 0; level < levels; ++level)
            for (int face = 0; face < 6; ++face)
                renderer.updateTexture({cube_, level, face}, {}, std::as_bytes(map.levels[level].face(face)));
        roughestLevel_ = levels - 1;
    }
    return {cube_, renderer.sampler({{Wrap::Clamp, Wrap::Clamp}})};
}

SampledTexture PreparedEnvironment::sky(IRenderer& renderer) {
    dropIfStale();
    if (sky_.empty()) {
        const std::shared_ptr<const Image> image = image_.lock();
        TextureDescription description = describeTexture(renderer.capabilities(), image->format(), MapContent::Color);
        description.levels = 1;
        sky_ = renderer.createTexture(description);
        uploadImage(renderer, sky_, *image, MapContent::Color);
    }
    return {sky_, renderer.sampler({{.wrapV = Wrap::Clamp, .mipmaps = MipFilter::None}})};
}

EnvironmentUniforms PreparedEnvironment::uniforms(const Environment& settings) const {
    const float angle = glm::radians(settings.rotationDegrees), cosine = std::cos(angle), sine = std::sin(angle);
    return {glm::mat3(cosine, 0, sine, 0, 1, 0, -sine, 0, cosine), settings.intensity,
            static_cast<float>(roughestLevel_)};
}

PreparedEnvironment& EnvironmentCache::of(const std::shared_ptr<const Image>& image) {
    entries_.remove_if([](const PreparedEnvironment& entry) { return entry.isOrphan(); });
    const auto known =
        std::ranges::find_if(entries_, [&](const PreparedEnvironment& entry) { return entry.isOf(image); });
    if (known == entries_.end())
        entries_.emplace_front(image);
    else
        entries_.splice(entries_.begin(), entries_, known);

    if (entries_.size() > mostCubes) entries_.pop_back();
    if (entries_.size() > mostSkies) std::next(entries_.begin(), mostSkies)->dropSky();
    return entries_.front();
}

} // namespace sheaf
