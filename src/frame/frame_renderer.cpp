#include <sheaf/frame/frame_renderer.hpp>

#include "core/hidden.hpp"
#include "core/text.hpp"
#include "frame/data_pass.hpp"
#include "frame/environment_light.hpp"
#include "frame/lighting.hpp"
#include "frame/pass_timer.hpp"
#include "frame/readback.hpp"
#include "frame/screen_effects.hpp"
#include "frame/validation.hpp"

// The path of a frame. Passes in brackets exist only when something needs them.
//
//     cull -> [shadows] -> [occlusion] -> opaque -> [sky] -> [copy for refraction] -> see-through
//          -> [resolve] -> [motion blur] -> [user passes] -> [bloom, tone map] -> [outline] -> [FXAA] -> [downsample]
//          -> [data]
namespace sheaf {
namespace {

std::string_view toneMapDefine(const RenderSettings& settings) {
    if (settings.shading > Shading::Unlit) return "";
    if (settings.outputs.color == ColorOutput::Linear) return "#define LINEAR_OUTPUT\n";
    constexpr std::array<std::string_view, 3> defines{"#define TONE_MAP_NEUTRAL\n", "#define TONE_MAP_ACES\n", ""};
    return defines[static_cast<int>(settings.toneMapping)];
}

/// Otherwise each surface tone-maps its own colour, straight into the 8-bit picture.
bool needsHighRange(const FrameContext& context) {
    const RenderSettings& settings = context.settings;
    const bool blendsLight = context.manager.hasParts(Queue::Blended) && settings.toneMapping != ToneMapping::None &&
                             context.renderer.capabilities().floatTargets;
    return blendsLight || context.manager.hasParts(Queue::Transmissive) || settings.bloom > 0 ||
           !settings.passes.empty() || settings.outputs.color == ColorOutput::Linear;
}

void setFrameUniforms(const FrameContext& context) {
    IRenderer& renderer = context.renderer;
    const Frustum& camera = context.camera;
    const RenderSettings& settings = context.settings;
    renderer.setGlobal("frame.origin", camera.position);
    renderer.setGlobal("frame.orientation", camera.orientation);
    renderer.setGlobal("frame.window", glm::dvec4(camera.low, camera.high - camera.low));
    renderer.setGlobal("frame.depthTerms", camera.depthTerms());
    renderer.setGlobal("frame.size", context.size);
    renderer.setGlobal("frame.pixelScale", settings.pixelRatio * static_cast<float>(settings.supersampling));
    renderer.setGlobal("frame.perspective", camera.isPerspective);
    renderer.setGlobal("frame.time", settings.time);
    renderer.setGlobal("sheafExposure", settings.exposure);
    renderer.setGlobal("fogColorAndDensity", glm::vec4(settings.fog.color, settings.fog.density));

    std::array<glm::vec4, maxSectionPlanes> planes{};
    std::ranges::transform(settings.sectionPlanes, planes.begin(), [&](const SectionPlane& plane) {
        const glm::dvec3 kept = -glm::normalize(plane.normal);
        return glm::vec4(kept, glm::dot(kept, camera.position - plane.point));
    });
    renderer.setGlobal("sectionPlanes", UniformValue::array<glm::vec4>(planes));
}

} // namespace

struct SHEAF_HIDDEN FrameRenderer::State {
    explicit State(IRenderer& device) : renderer(device) {}

    /// Checks the request and sets the uniforms that every pass reads. With `culls`, it finds what the camera sees.
    FrameContext begin(MeshRenderManager& manager, const Frame& frame, const RenderSettings& settings, bool culls) {
        if (&manager.renderer() != &renderer)
            fail(ErrorCode::InvalidArgument, "the manager and the frame renderer belong to different devices");
        validate(frame, settings, renderer.capabilities());

        Frustum camera = Frustum::of(frame.view, settings);
        const Viewpoint viewpoint = camera.viewpoint(frame.view, settings);
        if (culls) manager.cull(viewpoint, visible);
        camera.fitDepth(visible.summary().bounds.min.z, visible.summary().farthest);
        if (culls) slices.cull(manager, camera, viewpoint, visible);

        shapeDefines.clear();
        if (!settings.sectionPlanes.empty()) shapeDefines.add("SECTION_PLANES", settings.sectionPlanes.size());
        const glm::ivec2 size = glm::ivec2(settings.width, settings.height) * settings.supersampling;
        const FrameContext context{renderer, screen, surfaces,           manager, frame, settings, visible, slices,
                                   camera,   size,   shapeDefines.text()};
        setFrameUniforms(context);
        return context;
    }

    FrameResult render(MeshRenderManager& manager, const Frame& frame, const RenderSettings& settings) {
        const Outputs& wanted = settings.outputs;
        timer.beginFrame(settings.timePasses);
        const FrameContext context = begin(manager, frame, settings, wanted.color != ColorOutput::None);
        timer.mark("cull");
        surfaces.nextFrame();
        FrameResult drawn{.outputs = wanted, .isOpaque = settings.background.kind != Background::Kind::Transparent};
        if (wanted.color != ColorOutput::None) drawn.color = &drawColor(context);

        std::optional<DataPass::Surface> last;
        if (wanted.depth || wanted.ids || wanted.labels) last = DataPass::IdentitySurface;
        if (wanted.normals) last = DataPass::NormalSurface;
        if (wanted.motion) last = DataPass::MotionSurface;
        if (last) drawn.data = &data.draw(context, {settings.width, settings.height}, *last);
        if (last) timer.mark("data");
        screen.dropOrphans();
        return drawn;
    }

    /// A software driver encodes slowly, and again for each sample.
    [[nodiscard]] bool shadersEncode(bool highRange) const {
        return !highRange && renderer.capabilities().maxSamples < 0;
    }

    const RenderSurface& drawColor(const FrameContext& context) {
        const RenderSettings& settings = context.settings;
        const bool highRange = needsHighRange(context);
        const std::string_view toneMap = toneMapDefine(settings);
        const std::string_view output = highRange ? "#define HIGH_RANGE_TARGET\n" : toneMap;
        defines = shapeDefines;
        defines.append(output);
        if (renderer.capabilities().software) defines.add("IN_SOFTWARE");
        if (shadersEncode(highRange)) defines.add("SHADER_ENCODES");
        if (settings.fog.density > 0) defines.add("FOG");
        if (settings.shading == Shading::Lit)
            prepareLight(context);
        else
            defines.add("WITHOUT_LIGHT", static_cast<std::size_t>(settings.shading));

        const RenderSurface& scene = drawScene(context, highRange, output);
        std::optional<SampledTexture> motion;
        if (settings.motionBlur > 0)
            motion = data.draw(context, context.size, DataPass::MotionSurface).color(DataPass::MotionSurface);
        const RenderSurface& picture =
            outputs.finish(context, scene, highRange ? std::optional(toneMap) : std::nullopt, motion);
        timer.mark("finish");
        return picture;
    }

    void prepareLight(const FrameContext& context) {
        lighting.prepare(context, defines);
        timer.mark("lights and shadows");
        environment.bindBrdfTable(renderer);
        if (context.settings.environment.intensity == 0) return;
        environment.bind(context);
        defines.add("ENVIRONMENT");
        if (context.settings.ambientOcclusion.strength == 0) return;
        renderer.setGlobal("ambientOcclusion", drawAmbientOcclusion(context));
        defines.add("AMBIENT_OCCLUSION");
        timer.mark("ambient occlusion");
    }

    const RenderSurface& drawScene(const FrameContext& context, bool highRange, std::string_view outputDefines) {
        const RenderSettings& settings = context.settings;
        const Capabilities& device = renderer.capabilities();
        const TextureFormat format =
            highRange && device.floatTargets ? TextureFormat::Rgba16Float : TextureFormat::Srgb8Alpha8;
        const int samples = settings.antiAliasing == AntiAliasing::Msaa ? std::min(4, device.maxSamples) : 1;
        const RenderSurface& scene = surfaces.take({context.size, format, true, samples});

        DrawPass pass = context.shapePass(context.camera, context.size);
        pass.kind = DrawPass::Kind::Color;
        pass.defines = defines.text();
        pass.wireframe = settings.wireframe;
        pass.shadersEncode = shadersEncode(highRange);
        pass.samples = samples;
        const auto drawQueues = [&](Queue first, Queue last) {
            pass.firstQueue = first;
            pass.lastQueue = last;
            slices.draw(context.manager, pass);
        };

        const glm::vec4 background = storedColor(settings.background);
        context.beginPass(
            {.target = scene.target(), .clearColor = highRange ? glm::vec4(0) : background, .clearDepth = 0});
        drawQueues(Queue::Opaque, Queue::Masked);
        if (settings.background.kind == Background::Kind::Sky) environment.drawSky(context, outputDefines);
        drawQueues(Queue::Underlay, Queue::Underlay);
        timer.mark("opaque");

        if (visible.summary().has(Queue::Transmissive)) {
            const RenderSurface& opaque = surfaces.take({.size = context.size, .color = format, .mipmaps = true});
            renderer.copy(scene.target(), opaque.target(), Aspect::Color);
            renderer.generateMipmaps({opaque.color().texture});
            renderer.setGlobal("opaqueScene", opaque.color());
            renderer.setGlobal("backdrop", background);
            context.beginPass({.target = scene.target()});
        }
        drawQueues(Queue::Transmissive, Queue::Blended);
        timer.mark("see-through");
        return scene;
    }

    IRenderer& renderer;
    ScreenPass screen{renderer};
    SurfacePool surfaces{renderer};
    Lighting lighting{renderer};
    EnvironmentLight environment;
    OutputPasses outputs;
    DrawList visible;
    DepthSlices slices;
    Defines shapeDefines, defines;
    DataPass data;
    PassTimer timer{renderer};
    FrameResult result;
};

FrameRenderer::FrameRenderer(IRenderer& renderer) : state_(std::make_unique<State>(renderer)) {}
FrameRenderer::FrameRenderer(FrameRenderer&&) noexcept = default;
FrameRenderer& FrameRenderer::operator=(FrameRenderer&&) noexcept = default;
FrameRenderer::~FrameRenderer() = default;

TargetId FrameRenderer::render(MeshRenderManager& manager, const Frame& frame, const RenderSettings& settings) {
    state_->result = {};
    try {
        const RendererScope scope(state_->renderer);
        state_->result = state_->render(manager, frame, settings);
    } catch (...) {
        manager.endFrame();
        throw;
    }
    if (!frame.moreViewsFollow) manager.endFrame();
    return state_->result.color ? state_->result.color->target() : TargetId();
}

void FrameRenderer::present(const Destination& destination) {
    if (!state_->result.color)
        fail(ErrorCode::InvalidArgument, "there is no picture to show; render one with colour first");
    state_->renderer.present(state_->result.color->color().texture, destination);
}

void FrameRenderer::warmUp(MeshRenderManager& manager, const Frame& frame, RenderSettings settings) {
    // Drivers finish compiling only when they draw, so this draws, into a few pixels.
    settings.width = settings.height = 32;
    settings.timePasses = false;
    Frame lasting = frame;
    lasting.moreViewsFollow = true;
    settings.detailError = 0;
    manager.finishUploads();
    manager.setWarmingUp(true);
    try {
        render(manager, lasting, settings);
    } catch (...) {
        manager.setWarmingUp(false);
        throw;
    }
    manager.setWarmingUp(false);
    state_->result = {};
    state_->renderer.finish();
}

std::vector<PassTime> FrameRenderer::passTimes() {
    const RendererScope scope(state_->renderer);
    return state_->timer.times();
}

Image FrameRenderer::readImage() {
    return state_->result.readImage(state_->renderer);
}

PendingCapture FrameRenderer::startCapture() {
    return state_->result.startRead(state_->renderer);
}

std::optional<SurfacePoint> FrameRenderer::pick(MeshRenderManager& manager, const View& view, const glm::ivec2& pixel,
                                                const RenderSettings& settings) {
    const RendererScope scope(state_->renderer);
    const Frame frame{view};
    const FrameContext context = state_->begin(manager, frame, settings, false);
    if (pixel.x < 0 || pixel.y < 0 || pixel.x >= settings.width || pixel.y >= settings.height) return std::nullopt;
    return state_->data.pick(context, pixel);
}

} // namespace sheaf
