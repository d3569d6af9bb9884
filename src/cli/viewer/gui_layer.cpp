#include "gui_layer.hpp"

#include <imgui.h>

namespace sheaf::cli {
namespace {

constexpr const char* vertexText = R"(
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 color;
uniform vec2 size;
out vec2 vUv, vPlace;
out vec4 vColor;
void main() {
    vUv = uv;
    vPlace = position;
    vColor = vec4(pow(color.rgb, vec3(2.2)), color.a);
    gl_Position = vec4((position / size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
})";

constexpr const char* fragmentText = R"(
uniform sampler2D font;
uniform vec4 clip;
in vec2 vUv, vPlace;
in vec4 vColor;
out vec4 color;
void main() {
    if (vPlace != clamp(vPlace, clip.xy, clip.zw)) discard;
    color = vec4(vColor.rgb, vColor.a * textureLod(font, vUv, 0.0).r);
})";

template <class T>
void fill(IRenderer& renderer, BufferId buffer, const ImVector<T>& values) {
    const auto bytes = std::as_bytes(std::span(values.Data, values.Size));
    std::ranges::copy(bytes, renderer.mapBuffer(buffer, bytes.size()).begin());
    renderer.unmapBuffer(buffer);
}

} // namespace

GuiLayer::GuiLayer(IRenderer& renderer, float scale)
    : renderer_(renderer), vertices_(renderer.createBuffer({.usage = BufferUsage::Dynamic})),
      indices_(renderer.createBuffer({.usage = BufferUsage::Dynamic})) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    ImGui::GetStyle().ScaleAllSizes(scale);
    ImGui::GetStyle().Colors[ImGuiCol_WindowBg].w = 1;
    ImFontConfig font;
    font.SizePixels = 13 * scale;
    io.Fonts->AddFontDefault(&font);

    unsigned char* coverage = nullptr;
    int width = 0, height = 0;
    io.Fonts->GetTexDataAsAlpha8(&coverage, &width, &height);
    font_ = renderer.createTexture({width, height, TextureFormat::R8});
    renderer.updateTexture({font_}, {}, std::as_bytes(std::span(coverage, std::size_t(width) * height)));

    const Shader vertex({"gui.vert", vertexText}), fragment({"gui.frag", fragmentText});
    program_ = renderer.createProgram({&vertex, &fragment});
    const VertexLayout layout{sizeof(ImDrawVert),
                              {{0, 2, ComponentType::Float32, offsetof(ImDrawVert, pos)},
                               {1, 2, ComponentType::Float32, offsetof(ImDrawVert, uv)},
                               {2, 4, ComponentType::UNorm8, offsetof(ImDrawVert, col)}}};
    geometry_ = renderer.createGeometry(
        {{{vertices_, layout}}, indices_, sizeof(ImDrawIdx) == 2 ? IndexType::UInt16 : IndexType::UInt32});
}

GuiLayer::~GuiLayer() {
    ImGui::DestroyContext();
}

void GuiLayer::begin(const Input& input, const AppWindow& window, double seconds) {
    const glm::vec2 pixels = window.sizeInPixels(),
                    pointer = glm::vec2(input.pointer) * pixels / glm::vec2(window.size());
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {pixels.x, pixels.y};
    io.DeltaTime = std::max(static_cast<float>(seconds), 1e-4f);
    io.MousePos = {pointer.x, pointer.y};
    io.MouseWheel = static_cast<float>(input.wheel);
    for (const Input::Click& click : input.clicks)
        if (click.button < ImGuiMouseButton_COUNT) io.MouseDown[click.button] = click.isDown;
    ImGui::NewFrame();
}

void GuiLayer::end() {
    ImGui::Render();
    const ImDrawData& data = *ImGui::GetDrawData();
    if (data.TotalIdxCount == 0) return;
    const glm::ivec2 size(data.DisplaySize.x, data.DisplaySize.y);
    if (std::exchange(size_, size) != size) {
        picture_ = renderer_.createTexture({size.x, size.y});
        target_ = renderer_.createTarget({{{picture_}}});
    }

    const RendererScope scope(renderer_);
    renderer_.beginPass({.target = target_, .clearColor = glm::vec4(0)});
    const SampledTexture font{font_, renderer_.sampler({{.mipmaps = MipFilter::None}})};
    for (int i = 0; i < data.CmdListsCount; ++i) {
        fill(renderer_, vertices_, data.CmdLists[i]->VtxBuffer);
        fill(renderer_, indices_, data.CmdLists[i]->IdxBuffer);
        for (const ImDrawCmd& command : data.CmdLists[i]->CmdBuffer) {
            const ImVec4& clip = command.ClipRect;
            const Uniform uniforms[] = {
                {"size", size}, {"font", font}, {"clip", glm::vec4(clip.x, clip.y, clip.z, clip.w)}};
            const DrawRange range{.count = command.ElemCount, .first = command.IdxOffset};
            renderer_.draw(
                {.program = program_,
                 .geometry = geometry_,
                 .ranges = {&range, 1},
                 .uniforms = uniforms,
                 .state = {.cull = CullMode::None, .depthTest = DepthTest::Always, .blend = BlendMode::Alpha}});
        }
    }
    renderer_.present(picture_, {.viewport = {0, 0, size.x, size.y}, .blend = true});
}

} // namespace sheaf::cli
