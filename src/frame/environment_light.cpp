#include "frame/environment_light.hpp"

#include "frame/environment_map.hpp"

#include <sheaf/gpu/image_upload.hpp>

#include <cmath>

namespace sheaf {

void EnvironmentLight::watch(std::shared_ptr<const Image> image) {
    if (image == image_) return;
    if (image_) image_->removeListener(*this);
    image_ = std::move(image);
    if (image_) image_->addListener(*this);
    isStale_ = true;
}

void EnvironmentLight::prepare(IRenderer& renderer) {
    const EnvironmentMap map = image_ ? prepareEquirectangular(*image_) : prepareStudio();
    const int size = map.levels.front().size(), levels = static_cast<int>(map.levels.size());
    cube_ = renderer.createTexture({size, size, TextureFormat::Rgba16Float, TextureKind::Cube, 1, levels});
    for (int level = 0; level < levels; ++level)
        for (int face = 0; face < 6; ++face)
            renderer.updateTexture({cube_, level, face}, {}, std::as_bytes(map.levels[level].face(face)));
    roughestLevel_ = levels - 1;
    sky_ = {};
    isStale_ = false;
}

void EnvironmentLight::bind(const FrameContext& context) {
    IRenderer& renderer = context.renderer;
    const Environment& environment = context.settings.environment;
    watch(environment.map);
    if (isStale_) prepare(renderer);

    const float angle = glm::radians(environment.rotationDegrees), cosine = std::cos(angle), sine = std::sin(angle);
    renderer.setGlobal("environment.rotation", glm::mat3(cosine, 0, sine, 0, 1, 0, -sine, 0, cosine));
    renderer.setGlobal("environment.intensity", environment.intensity);
    renderer.setGlobal("environment.roughestLevel", roughestLevel_);
    renderer.setGlobal("environmentCube", SampledTexture{cube_, renderer.sampler({{Wrap::Clamp, Wrap::Clamp}})});
}

void EnvironmentLight::bindBrdfTable(IRenderer& renderer) {
    if (brdfTable_.empty()) {
        const std::vector<glm::vec4> table = integrateBrdfTable();
        brdfTable_ = renderer.createTexture({brdfTableSize, brdfTableSize, TextureFormat::Rgba16Float});
        renderer.updateTexture({brdfTable_}, {}, std::as_bytes(std::span(table)));
    }
    renderer.setGlobal("brdfTable", SampledTexture{brdfTable_, renderer.sampler({clampedSampler})});
}

void EnvironmentLight::drawSky(const FrameContext& context, std::string_view outputDefines) {
    bind(context);
    if (image_ && sky_.empty()) sky_ = createTexture(context.renderer, *image_);
    skyDefines_.assign(outputDefines).append(image_ ? "#define EQUIRECTANGULAR\n" : "");
    const SamplerId sampler = context.renderer.sampler({{.wrapV = Wrap::Clamp, .mipmaps = MipFilter::None}});
    const Uniform source{"source", SampledTexture{sky_, sampler}};
    context.screen.draw({"sky.frag", skyDefines_}, {&source, 1}, BlendMode::Replace, DepthTest::GreaterOrEqual);
}

} // namespace sheaf
