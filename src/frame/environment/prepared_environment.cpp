#include "frame/environment/prepared_environment.hpp"

#include "frame/environment/blurred_sky.hpp"

#include <sheaf/gpu/image_upload.hpp>

#include <algorithm>
#include <cmath>

namespace sheaf {
namespace {

glm::mat3 worldToMap(const Environment& settings) {
    const float angle = glm::radians(settings.rotationDegrees), cosine = std::cos(angle), sine = std::sin(angle);
    return {cosine, 0, sine, 0, 1, 0, -sine, 0, cosine};
}

Owned<TextureId> uploadPanorama(IRenderer& renderer, const Image& image) {
    TextureDescription description = describeTexture(renderer.capabilities(), image.format(), MapContent::Color);
    description.levels = 1;
    Owned<TextureId> texture = renderer.createTexture(description);
    uploadImage(renderer, texture, image, MapContent::Color);
    return texture;
}

} // namespace

PreparedEnvironment::Source PreparedEnvironment::sourceOf(const Environment& settings) {
    if (settings.sky) return Source::PhysicalSky;
    return settings.map ? Source::Image : Source::Studio;
}

PreparedEnvironment::PreparedEnvironment(const Environment& settings, std::uint64_t& revisions)
    : source_(sourceOf(settings)), findsSun_(settings.findsSun), physicalSky_(settings.sky), revisions_(revisions),
      revision_(++revisions) {
    if (source_ != Source::Image) return;
    image_ = settings.map;
    settings.map->addListener(*this);
}

PreparedEnvironment::~PreparedEnvironment() {
    if (const std::shared_ptr<const Image> image = image_.lock()) image->removeListener(*this);
}

bool PreparedEnvironment::isOf(const Environment& settings) const {
    if (source_ != sourceOf(settings)) return false;
    if (source_ == Source::Image) return image_.lock() == settings.map && findsSun_ == settings.findsSun;
    return physicalSky_ == settings.sky;
}

void PreparedEnvironment::change(const PhysicalSky& sky) {
    physicalSky_ = sky;
    isStale_ = true;
}

void PreparedEnvironment::dropIfStale() {
    if (!isStale_.exchange(false)) return;
    revision_ = ++revisions_;
    skyTable_.reset();
    map_.reset();
    levelCount_ = 0;
    // An image may have another size now.
    if (source_ == Source::Image) {
        cube_ = {};
        sky_ = {};
    }
}

void PreparedEnvironment::shrink() {
    map_.reset();
    sky_ = {};
    blurredSky_ = {};
    skyRevision_ = blurredRevision_ = 0;
}

std::uint64_t PreparedEnvironment::revision() {
    dropIfStale();
    return revision_;
}

const SkyTable& PreparedEnvironment::skyTable() {
    dropIfStale();
    return skyTable_ ? *skyTable_ : skyTable_.emplace(*physicalSky_);
}

EnvironmentLight PreparedEnvironment::prepare() {
    if (source_ == Source::Studio) return {prepareStudio()};
    if (source_ == Source::Image) return prepareImage(*image_.lock(), findsSun_);
    // A sky is smooth but for its horizon, and may change in every frame.
    const SkyTable& table = skyTable();
    return {{CubeMap(64, [&](const glm::vec3& direction) { return table.sample(direction); }), 1}, table.sun()};
}

const EnvironmentMap& PreparedEnvironment::map() {
    dropIfStale();
    if (map_) return *map_;
    EnvironmentLight light = prepare();
    sun_ = light.sun;
    levelCount_ = static_cast<int>(light.map.levels.size());
    return map_.emplace(std::move(light.map));
}

const std::optional<Sun>& PreparedEnvironment::ownSun() {
    if (source_ == Source::PhysicalSky) return skyTable().sun();
    dropIfStale();
    if (levelCount_ == 0) std::ignore = map();
    return sun_;
}

std::optional<PlacedLight> PreparedEnvironment::sun(const Environment& settings) {
    if (settings.intensity == 0) return std::nullopt;
    const std::optional<Sun>& own = ownSun();
    if (!own) return std::nullopt;
    const float lux = std::max({own->illuminance.r, own->illuminance.g, own->illuminance.b});
    return PlacedLight{.light = {.color = own->illuminance / lux,
                                 .intensity = lux * settings.intensity,
                                 .angularDiameterDegrees = glm::degrees(own->diameter)},
                       .direction = -own->direction * worldToMap(settings)};
}

SampledTexture PreparedEnvironment::cube(IRenderer& renderer) {
    if (cubeRevision_ != revision()) {
        const std::vector<CubeMap>& levels = map().levels;
        const int size = levels.front().size();
        if (cube_.empty())
            cube_ = renderer.createTexture({size, size, TextureFormat::Rgba16Float, TextureKind::Cube, 1, levelCount_});
        for (int level = 0; level < levelCount_; ++level)
            for (int face = 0; face < 6; ++face)
                renderer.updateTexture({cube_, level, face}, {}, std::as_bytes(levels[level].face(face)));
        cubeRevision_ = revision_;
    }
    return {cube_, renderer.sampler({{Wrap::Clamp, Wrap::Clamp}})};
}

SampledTexture PreparedEnvironment::sky(IRenderer& renderer) {
    if (skyRevision_ != revision()) {
        if (const std::shared_ptr<const Image> image = image_.lock()) {
            sky_ = uploadPanorama(renderer, *image);
        } else {
            if (sky_.empty())
                sky_ = renderer.createTexture({SkyTable::columns, SkyTable::rows, TextureFormat::Rgba16Float});
            renderer.updateTexture({sky_}, {}, std::as_bytes(skyTable().texels()));
        }
        skyRevision_ = revision_;
    }
    const Wrap around = source_ == Source::Image ? Wrap::Repeat : Wrap::Clamp;
    return {sky_, renderer.sampler({{.wrapU = around, .wrapV = Wrap::Clamp, .mipmaps = MipFilter::None}})};
}

SampledTexture PreparedEnvironment::blurredSky(IRenderer& renderer, float blur) {
    if (blurredRevision_ != revision() || blur_ != blur) {
        blurredSky_ = uploadPanorama(renderer, blurSky(map().levels.front(), blur).toImage());
        blurredRevision_ = revision_;
        blur_ = blur;
    }
    return {blurredSky_, renderer.sampler({{.wrapV = Wrap::Clamp, .mipmaps = MipFilter::None}})};
}

EnvironmentUniforms PreparedEnvironment::uniforms(const Environment& settings) const {
    return {worldToMap(settings), settings.intensity, static_cast<float>(std::max(levelCount_ - 1, 0))};
}

} // namespace sheaf
