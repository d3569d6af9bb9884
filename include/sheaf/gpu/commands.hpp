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
    TextureId texture; ///< What is read.
    SamplerId sampler; ///< How it is read.

    /// Orders by every field, for use as a key.
    friend auto operator<=>(const SampledTexture&, const SampledTexture&) = default;
};

/// The value of a uniform: numbers, or a texture. Numbers are converted to the uniform's type through `float`.
class UniformValue {
public:
    UniformValue() = default;
    /// For a `float`, `int` or `bool`.
    UniformValue(double value) : inline_{static_cast<float>(value)}, inlineCount_(1) {}
    /// For a vector.
    template <glm::length_t Length, class T>
    UniformValue(const glm::vec<Length, T>& value) : inlineCount_(Length) {
        for (int i = 0; i < Length; ++i) inline_[i] = static_cast<float>(value[i]);
    }
    /// For a matrix.
    template <glm::length_t Size, class T>
    UniformValue(const glm::mat<Size, Size, T>& value) : inlineCount_(Size * Size) {
        for (int i = 0; i < Size * Size; ++i) inline_[i] = static_cast<float>(value[i / Size][i % Size]);
    }
    /// From a material.
    UniformValue(const ParameterValue& value) : UniformValue(value.components) {
        inlineCount_ = componentCount(value.type);
    }
    /// For a sampler.
    UniformValue(const SampledTexture& texture) : texture_(texture) {}

    /// An array of floats, vectors or matrices of floats. It is not copied, and must last until the value is used.
    template <class Element>
    [[nodiscard]] static UniformValue array(std::span<const Element> elements) {
        UniformValue value;
        value.array_ = {reinterpret_cast<const float*>(elements.data()), elements.size_bytes() / sizeof(float)};
        return value;
    }

    /// Empty for a texture.
    [[nodiscard]] std::span<const float> numbers() const {
        return inlineCount_ > 0 ? std::span(inline_.data(), inlineCount_) : array_;
    }
    /// None for numbers.
    [[nodiscard]] const SampledTexture& texture() const { return texture_; }

private:
    std::array<float, 16> inline_{};
    std::size_t inlineCount_ = 0;
    std::span<const float> array_;
    SampledTexture texture_;
};

/// A value for the uniform of that name. Programs that have no such uniform ignore it.
struct Uniform {
    std::string_view name; ///< As the shader declares it.
    UniformValue value;    ///< Converted to the declared type.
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
    CullMode cull = CullMode::Back;        ///< Which faces are dropped.
    bool frontIsClockwise = false;         ///< For mirrored transforms.
    DepthTest depthTest = DepthTest::Less; ///< When a fragment passes.
    bool writeDepth = true;                ///< Whether those that pass store their depth.
    BlendMode blend = BlendMode::Replace;  ///< How colour meets the target.
    /// Added to each fragment's depth: x times the triangle's depth slope, and y smallest steps.
    glm::vec2 depthBias{0};
    /// The depths that are stored for the two ends of clip space, each from 0 to 1.
    glm::vec2 depthRange{0, 1};
    /// Draws only the edges of triangles. Needs the capability of the same name.
    bool wireframe = false;
    /// Stores colours in an sRGB target as the shader gives them, already encoded. Needs the capability of the same
    /// name.
    bool rawSrgb = false;

    /// Compares every field.
    friend bool operator==(const RenderState&, const RenderState&) = default;
};

/// A run of indices, or of vertices in geometry that has none, drawn once for each of a run of instances.
struct DrawRange {
    std::uint32_t count = 0;         ///< Of indices, or of vertices if there are none.
    std::uint32_t instanceCount = 1; ///< How many times they are drawn.
    std::uint32_t first = 0;         ///< The first index or vertex.
    std::uint32_t baseVertex = 0;    ///< Added to each index.
    std::uint32_t firstInstance = 0; ///< In `DrawCall::instances`.
};

/// Everything about one draw: nothing but global uniforms carries over from earlier ones.
struct DrawCall {
    ProgramId program;   ///< The shaders.
    GeometryId geometry; ///< The vertices and indices.
    /// Drawn in order, and in a single call where the device has `multiDraw`.
    std::span<const DrawRange> ranges;
    /// These win over global uniforms of the same name.
    std::span<const Uniform> uniforms;
    Topology topology = Topology::Triangles; ///< What they make.
    RenderState state;                       ///< Culling, depth and blending.
    /// The buffer for the geometry's instance layout, if it has one.
    BufferId instances;
};

/// Where the draws that follow go.
struct PassDescription {
    TargetId target; ///< What the pass draws into.
    /// Drawing and clearing stay inside it.
    Rectangle viewport;
    std::optional<glm::vec4> clearColor; ///< Linear.
    std::optional<float> clearDepth;     ///< None keeps what is there.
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
