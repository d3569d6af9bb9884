#include "gpu/gl/gl_layer_mipmaps.hpp"

#include "core/at_end.hpp"

namespace sheaf::gl {
namespace {

struct Framebuffer : Object {
    explicit Framebuffer(Device& device) : Object(device, device.api.GenFramebuffers, device.api.DeleteFramebuffers) {}
};

void blitLevels(Device& device, const Texture& texture, int layer) {
    const GladGLContext& gl = device.api;
    const Framebuffer larger(device), smaller(device);
    device.setScissor(std::nullopt);
    gl.BindFramebuffer(GL_READ_FRAMEBUFFER, larger.name());
    gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, smaller.name());
    for (int level = 1; level < texture.description().levels; ++level) {
        const Rectangle from = texture.extent({.level = level - 1}), to = texture.extent({.level = level});
        gl.FramebufferTextureLayer(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture.name(), level - 1, layer);
        gl.FramebufferTextureLayer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture.name(), level, layer);
        gl.BlitFramebuffer(0, 0, from.width, from.height, 0, 0, to.width, to.height, GL_COLOR_BUFFER_BIT, GL_LINEAR);
    }
}

void drawLevels(Device& device, const Texture& texture, ScreenFiller& filler, const SampledTexture& layers, int layer) {
    const int levels = texture.description().levels;
    const AtEnd showAll([&] { texture.limitLevels(0, levels - 1); });
    const Framebuffer smaller(device);
    // These draws are part of an upload, which the other tiers make with none.
    const AtEnd uncount([&now = device.statistics, before = device.statistics] {
        now.drawCalls = before.drawCalls;
        now.instances = before.instances;
        now.triangles = before.triangles;
    });
    device.bindFramebuffer(smaller.name());
    const std::array<Uniform, 2> uniforms{{{"source", layers}, {"layer", layer}}};
    for (int level = 1; level < levels; ++level) {
        texture.limitLevels(level - 1, level - 1);
        texture.attach({.level = level, .layer = layer}, GL_COLOR_ATTACHMENT0);
        filler.fill("sheaf/screen/halve_layer.frag", uniforms, {.depthTest = DepthTest::Always},
                    texture.extent({.level = level}));
    }
}

} // namespace

void generateLayerMipmaps(Device& device, const Textures& textures, ScreenFiller& filler, const SampledTexture& layers,
                          int layer) {
    const Texture& texture = *textures[layers.texture];
    static_cast<void>(texture.extent({.layer = layer}));
    device.allowAllWrites();
    // Before OpenGL 4.4, a blit may average sRGB values as they are stored, which makes them too dark.
    if (device.tier == GlTier::Gl33 && texture.description().format == TextureFormat::Srgb8Alpha8)
        drawLevels(device, texture, filler, layers, layer);
    else
        blitLevels(device, texture, layer);
}

} // namespace sheaf::gl
