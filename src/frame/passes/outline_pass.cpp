#include "frame/camera/depth_slices.hpp"
#include "frame/passes/builtin_pass.hpp"
#include "frame/planning/defines.hpp"

#include <sheaf/core/color.hpp>

namespace sheaf {

/// Draws a line around each selection, and between selections that meet in the picture.
///
///     masks: each selection's colour and code -> where they meet -> the nearest in each row -> the nearest of all
///
/// Searching rows and then columns costs in proportion to the line's width, and not to its square.
class OutlinePass final : public IPass {
public:
    [[nodiscard]] std::string_view name() const override { return "outline"; }

    void declare(PassPlan& plan) const override {
        if (plan.manager.hasOutlined() && plan.settings.outline.width > 0) plan.changes(FrameTexture::color);
    }

    void run(PassContext& context) override {
        auto& selected = context.viewState<Selected>();
        selected.cull(context);
        if (selected.list.summary().count == 0) return;

        const RenderSettings& settings = context.settings;
        const float width = settings.outline.width * settings.pixelRatio * static_cast<float>(settings.supersampling);
        const Rectangle area = areaAround(selected.list.summary(), width, context);
        if (area.width <= 0 || area.height <= 0) return;
        drawMasks(context, selected);

        context.setUniform({"width", width});
        context.setUniform({"area", glm::ivec4(area.x, area.y, area.x + area.width - 1, area.y + area.height - 1)});
        const PassTexture seeds = context.scratch({TextureFormat::Rgba8});
        context.begin({.colors = {seeds}, .viewport = area});
        context.drawScreen({"sheaf/screen/outline_seeds.frag"});

        const PassTexture rows = context.scratch({TextureFormat::Rgba32UInt});
        context.begin({.colors = {rows}, .viewport = area});
        context.drawScreen({"sheaf/screen/outline_rows.frag", "#define OWN_OUTPUTS\n"}, {{"source", seeds}});

        context.begin({.colors = {context.output(FrameTexture::color)}, .viewport = area});
        context.drawScreen(
            {"sheaf/screen/outline.frag"}, {{"rows", rows}},
            {.depthTest = DepthTest::Always, .writeDepth = false, .blend = BlendMode::PremultipliedAlpha});
    }

private:
    /// The outlined instances in view, hidden or not.
    struct Selected {
        void cull(const PassContext& context) {
            camera = Frustum::of(context.frame.view, context.settings);
            Viewpoint viewpoint = camera.viewpoint(context.frame.view, context.settings);
            viewpoint.cullsHidden = false;
            viewpoint.selection = Selection::Outlined;
            context.manager.cull(viewpoint, list);
            camera.fitDepth(list.summary().bounds.min.z, list.summary().farthest);
            slices.cull(context.manager, camera, viewpoint, list);
        }

        Frustum camera;
        DrawList list;
        DepthSlices slices;
    };

    /// The pixels that an outline can reach, around the spheres of what is selected.
    static Rectangle areaAround(const DrawList::Summary& selected, float width, const PassContext& context) {
        const Frustum& camera = context.camera;
        const Bounds& box = selected.bounds;
        const bool reachesBehind = camera.isPerspective && box.min.z <= 0;
        if (reachesBehind || selected.mayExceedBounds) return {0, 0, context.size.x, context.size.y};
        glm::dvec2 low(box.min), high(box.max);
        if (camera.isPerspective) {
            low = glm::min(low / box.min.z, low / box.max.z);
            high = glm::max(high / box.min.z, high / box.max.z);
        }
        const auto pixelAt = [&](const glm::dvec2& place, double margin) {
            const glm::dvec2 size = context.size;
            return glm::ivec2(glm::clamp((place - camera.low) / (camera.high - camera.low) * size + margin, {}, size));
        };
        const glm::ivec2 first = pixelAt(low, -width - 2), end = pixelAt(high, width + 3);
        return {first.x, first.y, end.x - first.x, end.y - first.y};
    }

    /// Only selections are drawn, so they show through whatever else hides them. Multisampling gives their rims the
    /// shares of pixels that make the lines smooth.
    void drawMasks(PassContext& context, Selected& selected) {
        const Capabilities& device = context.renderer.capabilities();
        const int samples = samplesFor(device, TextureFormat::Rgba8);
        const PassTexture colors = context.scratch({.format = TextureFormat::Rgba8, .samples = samples});
        const PassTexture codes = context.scratch({.format = TextureFormat::Rgba8, .samples = samples});
        context.begin({.colors = {colors, codes},
                       .depth = context.scratch({.format = TextureFormat::Depth32Float, .samples = samples}),
                       .clearColor = glm::vec4(0),
                       .clearDepth = 0,
                       .storeDepth = Contents::Discard});

        const glm::vec3 usual = context.settings.outline.color;
        context.setUniform(
            {"usualColor", glm::vec3(linearToSrgb(usual.r), linearToSrgb(usual.g), linearToSrgb(usual.b))});
        DrawPass pass = context.scenePass(DrawPass::Kind::Data);
        defines_.clear();
        defines_.append(pass.defines);
        defines_.add("OUTLINES");
        pass.defines = defines_.text();
        pass.projection = selected.camera.projection(device.zeroToOneDepth);
        pass.fragment = maskShader_;
        pass.motion = nullptr;
        selected.slices.draw(context.manager, pass);

        for (const auto& [name, mask] : {std::pair("colorMask", colors), std::pair("codeMask", codes)}) {
            const PassTexture resolved = context.scratch({TextureFormat::Rgba8});
            context.copy(mask, resolved);
            context.setUniform({name, resolved});
        }
    }

    std::shared_ptr<const Shader> maskShader_ =
        std::make_shared<Shader>(Shader::builtin("sheaf/passes/outline_mask.frag"));
    Defines defines_;
};

template std::shared_ptr<IPass> makePass<OutlinePass>();

} // namespace sheaf
