#pragma once

#include <sheaf/core/math.hpp>
#include <sheaf/gpu/objects.hpp>
#include <sheaf/resource/parameter.hpp>

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string_view>

// What an IRenderer is told to do within a frame.
namespace sheaf {

/// A texture, and how to read it.
struct SampledTexture {
    TextureId texture;
    SamplerId sampler;

    friend auto operator<=>(const SampledTexture&, const SampledTexture&) = default;
};

/// The value of a uniform: numbers, or a texture. Numbers are converted to the uniform's type through `float`.
class UniformValue {
public:
    UniformValue() = default;
    UniformValue(double value) : inline_{static_cast<float>(value)}, inlineCount_(1) {}
    template <glm::length_t Length, class T>
    UniformValue(const glm::vec<Length, T>& value) : inlineCount_(Length) {
        for (int i = 0; i < Length; ++i) inline_[i] = static_cast<float>(value[i]);
    }
    template <glm::length_t Size, class T>
    UniformValue(const glm::mat<Size, Size, T>& value) : inlineCount_(Size * Size) {
        for (int i = 0; i < Size * Size; ++i) inline_[i] = static_cast<float>(value[i / Size][i % Size]);
    }
    UniformValue(const ParameterValue& value) : UniformValue(value.components) {
        inlineCount_ = componentCount(value.type);
    }
    UniformValue(const SampledTexture& texture) : texture_(texture) {}

    /// An array of floats, vectors or matrices of floats. It is not copied, and must last until the value is used.
    template <class Element>
    [[nodiscard]] static UniformValue array(std::span<const Element> elements) {
        UniformValue value;
        value.array_ = {reinterpret_cast<const float*>(elements.data()), elements.size_bytes() / sizeof(float)};
        return value;
    }

    [[nodiscard]] std::span<const float> numbers() const {
        return inlineCount_ > 0 ? std::span(inline_.data(), inlineCount_) : array_;
    }
    [[nodiscard]] const SampledTexture& texture() const { return texture_; }

private:
    std::array<float, 16> inline_{};
    std::size_t inlineCount_ = 0;
    std::span<const float> array_;
    SampledTexture texture_;
};

/// A value for the uniform of that name. Programs that have no such uniform ignore it.
struct Uniform {
    std::string_view name;
    UniformValue value;
};

/// What the vertices of a draw form.
enum class Topology { Points, Lines, LineStrip, Triangles, TriangleStrip };
/// Which side of triangles is not drawn.
enum class CullMode { None, Back, Front };
/// When a fragment passes, comparing its depth with the stored one.
enum class DepthTest { Always, Less, LessOrEqual, Equal, GreaterOrEqual, Greater };
/// How a fragment's colour joins the stored one.
enum class BlendMode { Replace, Alpha, PremultipliedAlpha, Add, Multiply };

/// The fixed-function state of a draw.
struct RenderState {
    CullMode cull = CullMode::Back;
    bool frontIsClockwise = false;
    DepthTest depthTest = DepthTest::Less;
    bool writeDepth = true;
    BlendMode blend = BlendMode::Replace;
    /// Added to each fragment's depth: x times the triangle's depth slope, and y smallest steps.
    glm::vec2 depthBias{0};
    /// Draws only the edges of triangles. Needs the capability of the same name.
    bool wireframe = false;

    friend bool operator==(const RenderState&, const RenderState&) = default;
};

/// A run of indices, or of vertices in geometry that has none, drawn once for each of a run of instances.
struct DrawRange {
    std::uint32_t count = 0;
    std::uint32_t instanceCount = 1;
    std::uint32_t first = 0;
    std::uint32_t baseVertex = 0; ///< Added to each index.
    std::uint32_t firstInstance = 0;
};

/// Everything about one draw: nothing but global uniforms carries over from earlier ones.
struct DrawCall {
    ProgramId program;
    GeometryId geometry;
    /// Drawn in order, and in a single call where the device has `multiDraw`.
    std::span<const DrawRange> ranges;
    /// These win over global uniforms of the same name.
    std::span<const Uniform> uniforms;
    Topology topology = Topology::Triangles;
    RenderState state;
    /// The buffer for the geometry's instance layout, if it has one.
    BufferId instances;
};

/// Where the draws that follow go.
struct PassDescription {
    TargetId target;
    /// Drawing and clearing stay inside it.
    Rectangle viewport;
    std::optional<glm::vec4> clearColor; ///< Linear.
    std::optional<float> clearDepth;
    /// Clip-space depth runs from 0 to 1, not from -1 to 1. Needs the capability of the same name.
    bool zeroToOneDepth = false;
};

/// A place in one of the application's own framebuffers.
struct Destination {
    /// Its OpenGL name. 0 is the window.
    std::uint32_t framebuffer = 0;
    /// In pixels, from the bottom left.
    Rectangle viewport;
    /// Lets what is there already show through transparent pixels.
    bool blend = false;
};

/// Which surfaces `IRenderer::copy` copies.
enum class Aspect { Color, Depth };

} // namespace sheaf
