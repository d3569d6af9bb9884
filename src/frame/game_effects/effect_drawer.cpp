#include "frame/game_effects/effect_drawer.hpp"

#include "core/text.hpp"

namespace sheaf {
namespace {

ViewUniforms effectViewOf(const DrawPass& scene) {
    // Positions are relative to the camera.
    const glm::mat4 viewProjection = scene.projection * glm::dmat4(glm::dmat3(scene.view));
    return {.viewProjection = viewProjection,
            .previousViewProjection = viewProjection,
            .size = scene.size,
            .pixelScale = scene.pixelScale,
            .exposure = scene.exposure,
            .storesLight = scene.storesLight ? 1.f : 0.f};
}

} // namespace

void EffectDrawer::draw(PassContext& context, const Shaders& shaders, const Options& options, DrawCall call,
                        std::initializer_list<Uniform> uniforms) {
    const DrawPass scene = context.scenePass(DrawPass::Kind::Color);
    defines_.clear();
    defines_.append(scene.defines);
    defines_.append(shaders.defines);
    if (options.isLit) {
        defines_.add("LIT");
        defines_.append(scene.lightDefines);
    }
    // There the scene is drawn in slices of depth, whose precision one projection cannot match.
    if (!context.renderer.capabilities().zeroToOneDepth) defines_.add("OWN_DEPTH");

    uniforms_.assign(uniforms);
    uniforms_.push_back({"hasPanes", context.hasInput(EffectTexture::paneDepth)});
    uniforms_.push_back({"drawsBehindPanes", options.side == PaneSide::Behind});
    uniforms_.push_back({ViewUniforms::blockName, viewBlock_.send(context.renderer, effectViewOf(scene))});
    uniforms_.insert(uniforms_.end(), scene.uniforms.begin(), scene.uniforms.end());
    call.uniforms = uniforms_;
    call.program = programFor(context.renderer, shaders, defines_.text());
    call.state = {.cull = CullMode::None,
                  .depthTest = DepthTest::Greater,
                  .writeDepth = false,
                  .blend = BlendMode::PremultipliedAlpha};
    context.renderer.draw(call);

    // Light with no alpha would be lost where the background comes later. The first draw cannot give it any, since
    // there alpha hides what is behind.
    if (!options.addsLight || context.settings.background.kind == Background::Kind::Sky) return;
    uniforms_.push_back({"drawsGlowAlpha", true});
    call.uniforms = uniforms_;
    call.state.writeColor = {false, false, false, true};
    context.renderer.draw(call);
}

ProgramId EffectDrawer::programFor(IRenderer& renderer, const Shaders& shaders, std::string_view defines) {
    const auto known = std::ranges::find_if(programs_, [&](const Compiled& compiled) {
        return compiled.fragment == shaders.fragment && compiled.defines == defines;
    });
    if (known != programs_.end()) {
        programs_.splice(programs_.begin(), programs_, known);
        return known->id;
    }

    const auto stage = [&](std::string_view file) {
        return Shader({std::string(file), concat(defines, "#include \"sheaf/game_effects/", file, "\"\n")});
    };
    const Shader vertex = stage(shaders.vertex), fragment = stage(shaders.fragment);
    programs_.push_front({shaders.fragment, std::string(defines), renderer.createProgram({&vertex, &fragment})});
    // Each mix of lights and settings has its own, and there are thousands of mixes.
    constexpr std::size_t mostPrograms = 64;
    if (programs_.size() > mostPrograms) programs_.pop_back();
    return programs_.front().id;
}

} // namespace sheaf
