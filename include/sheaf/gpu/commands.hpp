#pragma once

#include <sheaf/core/math.hpp>
#include <sheaf/gpu/objects.hpp>
#include <sheaf/gpu/render_state.hpp>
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

/// The value of a uniform: numbers, a texture, or a block's bytes. Numbers are converted to the uniform's type through
/// `float`.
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
    /// For a uniform block.
    UniformValue(const BufferRange& block) : block_(block) {}

    /// An array of floats, vectors or matrices of floats. It is not copied, and must last until the value is used.
    template <class Element>
    [[nodiscard]] static UniformValue array(std::span<const Element> elements) {
        UniformValue value;
        value.array_ = {reinterpret_cast<const float*>(elements.data()), elements.size_bytes() / sizeof(float)};
        return value;
    }

    /// Empty unless it holds numbers.
    [[nodiscard]] std::span<const float> numbers() const {
        return inlineCount_ > 0 ? std::span(inline_.data(), inlineCount_) : array_;
    }
    /// None unless it holds a texture.
    [[nodiscard]] const SampledTexture& texture() const { return texture_; }
    /// Without a buffer, unless it holds a block.
    [[nodiscard]] const BufferRange& block() const { return block_; }

private:
    std::array<float, 16> inline_{};
    std::size_t inlineCount_ = 0;
    std::span<const float> array_;
    SampledTexture texture_;
    BufferRange block_;
};

/// A value for the uniform or uniform block of that name. Programs that have no such uniform ignore it.
struct Uniform {
    std::string_view name; ///< As the shader declares it.
    UniformValue value;    ///< Converted to the declared type.
};

/// What the vertices of a draw form.
enum class Topology { Points, Lines, LineStrip, Triangles, TriangleStrip };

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
    /// These win over global uniforms of the same name, and the first of them over later ones.
    std::span<const Uniform> uniforms;
    Topology topology = Topology::Triangles; ///< What they make.
    RenderState state;                       ///< Culling, depth and blending.
    /// The buffer for the geometry's instance layout, if it has one.
    BufferId instances;
};

/// Whether a pass needs what a surface holds when it begins, or leaves anything there that is needed when it ends. A
/// tiled GPU saves a copy of the whole surface for each `Discard`, after which the contents are undefined.
enum class Contents { Keep, Discard };

/// Where the draws that follow go.
struct PassDescription {
    TargetId target; ///< What the pass draws into.
    /// Drawing and clearing stay inside it.
    Rectangle viewport;
    std::optional<glm::vec4> clearColor; ///< Linear.
    std::optional<float> clearDepth;     ///< None keeps what is there.
    /// Clip-space depth runs from 0 to 1, not from -1 to 1. Needs the capability of the same name.
    bool zeroToOneDepth = false;
    std::optional<std::uint8_t> clearStencil; ///< None keeps what is there.
    Contents loadColor = Contents::Keep;      ///< It counts only without `clearColor`.
    Contents loadDepth = Contents::Keep;      ///< Also for the stencil. It counts only where neither is cleared.
    Contents storeColor = Contents::Keep;     ///< It applies after `resolveInto`.
    Contents storeDepth = Contents::Keep;     ///< Also for the stencil.
    /// When the pass ends, this target gets its first colour surface, as from `IRenderer::copy`.
    TargetId resolveInto;
};

/// What a picture has to do with the depth buffer of the application's framebuffer. That must hold depths between the
/// camera's own `nearPlane` and `farPlane`.
struct SharedDepth {
    /// What the application has drawn hides what lies behind it, and shows in front of the background.
    bool read = false;
    bool write = false; ///< The scene's solid surfaces hide what the application draws later.
    /// The buffer holds 1 at the near plane and 0 at the far one, and not the other way round as is usual in OpenGL.
    bool isReversed = false;
};

/// A place in one of the application's own framebuffers.
struct Destination {
    /// Its OpenGL name. 0 is the window.
    std::uint32_t framebuffer = 0;
    /// In pixels, from the bottom left.
    Rectangle viewport;
    /// Lets what is there already show through transparent pixels.
    bool blend = false;
    SharedDepth depth; ///< By default, the framebuffer's depth is neither read nor written.
};

/// Which surfaces `IRenderer::copy` copies.
enum class Aspect { Color, Depth };

} // namespace sheaf
