#pragma once

#include "support/rendering.hpp"

namespace sheaf::test {

template <class Values>
std::span<const std::byte> bytes(const Values& values) {
    return std::as_bytes(std::span(values));
}

constexpr const char* passPosition = R"(
layout(location = 0) in vec2 position;
uniform float depth;
out vec2 vPosition;
void main() { vPosition = position; gl_Position = vec4(position, depth, 1.0); gl_PointSize = 4.0; })";

/// A device with a 16x16 target in a cleared pass.
struct Canvas {
    Canvas() { clear(); }

    void clear() const { device->beginPass({.target = target, .clearColor = glm::vec4(0, 0, 0, 1), .clearDepth = 1}); }

    [[nodiscard]] Owned<ProgramId> program(const std::string& declarations, const std::string& result,
                                           const char* vertexText = passPosition) const {
        const Shader vertex({"test.vert", vertexText});
        const Shader fragment({"test.frag", "in vec2 vPosition; out vec4 color;\n" + declarations +
                                                "\nvoid main() { color = " + result + "; }"});
        return device->createProgram({&vertex, &fragment});
    }
    [[nodiscard]] Owned<GeometryId> geometry(BufferId positions, BufferId indices = {}) const {
        return device->createGeometry({{{positions, {8, {{0, 2}}}}}, indices, IndexType::UInt16});
    }
    /// Covers the target.
    void fill(ProgramId with, std::initializer_list<Uniform> uniforms = {}, const RenderState& state = {}) const {
        const DrawRange range{.count = 3};
        device->draw(
            {.program = with, .geometry = triangle, .ranges = {&range, 1}, .uniforms = uniforms, .state = state});
    }
    [[nodiscard]] Image read() const { return device->readPixels(target); }

    std::unique_ptr<IRenderer> device = makeRenderer();
    Owned<TextureId> color = device->createTexture({16, 16});
    Owned<TextureId> depth = device->createTexture({16, 16, TextureFormat::Depth32Float});
    Owned<TargetId> target = device->createTarget({{{color}}, {depth}});
    Owned<BufferId> corners = device->createBuffer({bytes(std::array<float, 6>{-1, -1, 3, -1, -1, 3})});
    Owned<GeometryId> triangle = geometry(corners);
    Owned<ProgramId> flat = program("uniform vec4 tint;", "tint");
};

inline const Uniform inRed{"tint", glm::vec4(red, 1)}, inGreen{"tint", glm::vec4(green, 1)};

} // namespace sheaf::test
