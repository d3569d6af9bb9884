#include "frame/environment/prepared_environment.hpp"

#include <sheaf/gpu/image_upload.hpp>

#include <algorithm>
#include <cmath>

namespace sheaf {
namespace {

glm::mat3 worldToMap(const Environment& settings) {
    const float angle = glm::radians(settings.rotationDegrees), cosine = std::cos(angle), sine = std::sin(angle);
    return {cosine, 0, sine, 0, 1, 0, -sine, 0, cosine};
}

} // namespace

PreparedEnvironment::PreparedEnvironment(const Environment& settings, std::uint64_t& revisions)
    : image_(settings.map), isStudio_(!settings.map), findsSun_(settings.findsSun), revisions_(revisions),
      revision_(++revisions) {
    if (settings.map) settings.map->addListener(*this);
}

PreparedEnvironment::~PreparedEnvironment() {
    if (const std::shared_ptr<const Image> image = image_.lock()) image->removeListener(*this);
}

bool PreparedEnvironment::isOf(const Environment& settings) const {
    return settings.map ? image_.lock() == settings.map && findsSun_ == settings.findsSun : isStudio_;
}

void PreparedEnvironment::dropIfStale() {
    if (!isStale_.exchange(false)) return;
    revision_ = ++revisions_;
    shrink();
    cube_ = {};
    levelCount_ = 0;
}

void PreparedEnvironment::shrink() {
    map_.reset();
    sky_ = {};
}

std::uint64_t PreparedEnvironment::revision() {
    dropIfStale();
    return revision_;
}

EnvironmentLight PreparedEnvironment::prepare() const {
    if (isStudio_) return {prepareStudio()};
    return prepareImage(*image_.lock(), findsSun_);
}

const EnvironmentMap& PreparedEnvironment::map() {
    dropIfStale();
    if (map_) return *map_;
    EnvironmentLight light = prepare();
    sun_ = light.sun;
    levelCount_ = static_cast<int>(light.map.levels.size());
    return map_.emplace(std::move(light.map));
}

std::optional<PlacedLight> PreparedEnvironment::sun(const Environment& settings) {
    if (settings.intensity == 0) return std::nullopt;
    dropIfStale();
    if (levelCount_ == 0) std::ignore = map();
    if (!sun_) return std::nullopt;
    const float lux = std::max({sun_->illuminance.r, sun_->illuminance.g, sun_->illuminance.b});
    return PlacedLight{.light = {.color = sun_->illuminance / lux,
                                 .intensity = lux * settings.intensity,
                                 .angularDiameterDegrees = glm::degrees(sun_->diameter)},
                       .direction = -sun_->direction * worldToMap(settings)};
}

SampledTexture PreparedEnvironment::cube(IRenderer& renderer) {
    dropIfStale();
    if (cube_.empty()) {
        const std::vector<CubeMap>& levels = map().levels;
        const int size = levels.front().size();
        cube_ = renderer.createTexture({size, size, TextureFormat::Rgba16Float, TextureKind::Cube, 1, levelCount_});
        for (int level = 0; level < levelCount_; ++level)
            for (int face = 0; face < 6; ++face)
                renderer.updateTexture({cube_, level, face}, {}, std::as_bytes(levels[level].face(face)));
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
    return {worldToMap(settings), settings.intensity, static_cast<float>(std::max(levelCount_ - 1, 0))};
}

} // namespace sheaf
