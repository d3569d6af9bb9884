// Two passes of your own: ink lines from the prepass, and a hatched x-ray of what a wall hides. custom_pass OUT.png
#include <sheaf/sheaf.hpp>

#include <iostream>

namespace {

using sheaf::FrameTexture;

std::shared_ptr<sheaf::Shader> shader(const char* name, const char* text) {
    return std::make_shared<sheaf::Shader>(sheaf::Shader::File{name, text});
}

/// Darkens the finished picture wherever the surface folds or ends.
class InkPass final : public sheaf::IPass {
public:
    [[nodiscard]] std::string_view name() const override { return "ink"; }

    // Reading the prepass is what makes it run.
    void declare(sheaf::PassPlan& plan) const override {
        plan.reads(FrameTexture::prepassDepth);
        plan.reads(FrameTexture::prepassNormals);
        plan.changes(FrameTexture::color);
    }

    void run(sheaf::PassContext& context) override {
        context.fill(context.output(FrameTexture::color), {.code = ink_}, {}, sheaf::BlendMode::PremultipliedAlpha);
    }

private:
    std::shared_ptr<sheaf::Shader> ink_ = shader("ink", R"(
        #include "sheaf/screen/prepass.glsl"
        void main() {
            ivec2 pixel = ivec2(gl_FragCoord.xy);
            float edge = 0.0;
            for (int i = 0; i < 4; ++i) {
                ivec2 beside = clamp(pixel + (ivec2(i & 1, i >> 1) * 4 - 2), ivec2(0), ivec2(frame.size) - 1);
                bool folds = distance(normalAt(pixel), normalAt(beside)) > 0.6;
                bool ends = depthAt(beside) > 1.04 * depthAt(pixel);
                if (folds || ends) edge = 1.0;
            }
            fragmentColor = vec4(0.01, 0.01, 0.02, 1.0) * edge;
        })");
};

/// Draws the parts of one layer again, into a target of its own, and hatches them in where they are hidden.
class XRayPass final : public sheaf::IPass {
public:
    explicit XRayPass(std::uint32_t layers) : layers_(layers) {}

    [[nodiscard]] std::string_view name() const override { return "x-ray"; }

    void declare(sheaf::PassPlan& plan) const override {
        plan.reads(FrameTexture::prepassDepth);
        plan.changes(FrameTexture::color);
    }

    void run(sheaf::PassContext& context) override {
        sheaf::Viewpoint viewpoint = context.camera.viewpoint(context.frame.view, context.settings);
        viewpoint.layers = layers_;
        viewpoint.cullsHidden = false;
        auto& list = context.viewState<sheaf::DrawList>();
        context.manager.cull(viewpoint, list);

        const sheaf::PassTexture ghost = context.scratch({sheaf::TextureFormat::Rgba8});
        const sheaf::PassTexture depth = context.scratch({sheaf::TextureFormat::Depth32Float});
        context.begin({.colors = {ghost}, .depth = depth, .clearColor = glm::vec4(0), .clearDepth = 0});
        sheaf::DrawPass pass = context.scenePass(sheaf::DrawPass::Kind::Color);
        pass.fragment = ghost_;
        context.manager.draw(list, pass);

        context.fill(context.output(FrameTexture::color), {.code = hatch_},
                     {{"source", ghost}, {"stripes", context.deviceState<Stripes>().on(context.renderer)}},
                     sheaf::BlendMode::PremultipliedAlpha);
    }

private:
    /// A texture of this pass's own. As device state, it is made again after a lost context.
    struct Stripes {
        sheaf::SampledTexture on(sheaf::IRenderer& renderer) {
            constexpr std::array<std::uint8_t, 4> cover{255, 255, 110, 110};
            if (texture.empty())
                texture = sheaf::createTexture(renderer, sheaf::Image({4, 1, 1}, std::as_bytes(std::span(cover))),
                                               sheaf::MapContent::Data);
            return {texture, renderer.sampler({})};
        }

        sheaf::Owned<sheaf::TextureId> texture;
    };

    std::uint32_t layers_;
    // It gets each material's own surface, and the prepass since the pass reads that.
    std::shared_ptr<sheaf::Shader> ghost_ = shader("ghost", R"(
        #include "sheaf/screen/prepass.glsl"
        out vec4 ghost;
        void main() {
            Surface s = evaluateSurface();
            bool isHidden = linearDepth(gl_FragCoord.z) > 1.01 * depthAt(ivec2(gl_FragCoord.xy));
            float rim = 1.0 - 0.5 * abs(dot(s.normal, s.toEye));
            ghost = isHidden ? vec4(s.baseColor.rgb, 1.0) * rim : vec4(0.0);
        })");
    std::shared_ptr<sheaf::Shader> hatch_ = shader("hatch", R"(
        uniform sampler2D stripes;
        void main() {
            float across = (gl_FragCoord.x + gl_FragCoord.y) / 28.0;
            fragmentColor = readSource(vUv) * textureLod(stripes, vec2(across, 0.5), 0.0).r;
        })");
};

sheaf::MeshPart painted(sheaf::MeshData shape, const glm::vec3& color) {
    const auto material = std::make_shared<sheaf::Material>();
    material->set("baseColor", glm::vec4(color, 1));
    return {std::make_shared<sheaf::Mesh>(std::move(shape)), material};
}

} // namespace

int main(int argc, char** argv) try {
    if (argc != 2) throw std::invalid_argument("usage: custom_pass OUT.png");

    constexpr std::uint32_t seenThroughWalls = 2;
    sheaf::Scene scene;
    scene.add(painted(sheaf::makePlane({.size = {7, 5}}), {0.5f, 0.5f, 0.45f}));
    scene.add(painted(sheaf::makeBox({2, 1.5f, 0.2f}), {0.75f, 0.7f, 0.6f}),
              {.transform = sheaf::Transform::at({0, 0.75, 0.8})});
    const sheaf::NodeId behind = scene.addEmpty();
    scene.setLayers(behind, seenThroughWalls);
    scene.add(painted(sheaf::makeSphere(0.6f), {0.8f, 0.1f, 0.05f}),
              {.parent = behind, .transform = sheaf::Transform::at({-1.5, 0.6, -0.3})});
    scene.add(painted(sheaf::makeCone(0.5f, 1.4f), {0.05f, 0.3f, 0.8f}),
              {.parent = behind, .transform = sheaf::Transform::at({0.2, 0.7, -0.5})});
    scene.add(sheaf::Light{.intensity = 1.5f}, {.transform = sheaf::Transform::lookingAt({-2, 3, 2}, {0, 0, 0})});

    auto engine = sheaf::Engine::headless();
    const sheaf::RenderSettings settings{
        .supersampling = 2,
        .customPasses = {{sheaf::PassPoint::AfterToneMapping, std::make_shared<XRayPass>(seenThroughWalls)},
                         {sheaf::PassPoint::AfterToneMapping, std::make_shared<InkPass>()}}};
    const auto camera = sheaf::Camera::lookingAt({1.2, 2.2, 5}, {-0.2, 0.6, 0});
    engine.resources().save(engine.renderImage(scene, camera, settings), argv[1]);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
