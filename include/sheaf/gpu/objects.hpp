#pragma once

#include <sheaf/core/handle.hpp>
#include <sheaf/gpu/texture_format.hpp>
#include <sheaf/resource/shader.hpp>
#include <sheaf/resource/texture.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

// The objects that an IRenderer makes, and the descriptions that it makes them from.
namespace sheaf {

/// A renderer's buffer.
using BufferId = Handle<struct BufferTag>;
/// A renderer's geometry.
using GeometryId = Handle<struct GeometryTag>;
/// A renderer's texture.
using TextureId = Handle<struct TextureTag>;
/// A renderer's sampler.
using SamplerId = Handle<struct SamplerTag>;
/// A renderer's program.
using ProgramId = Handle<struct ProgramTag>;
/// A renderer's target.
using TargetId = Handle<struct TargetTag>;

/// Whether a buffer is written once, rewritten often, or read back: a hint for where to keep it.
enum class BufferUsage { Static, Dynamic, Readback };

/// What a buffer holds. WebGL and modern APIs must know that when it is made.
enum class BufferRole {
    Any,      ///< Leaves it open. WebGL takes no indices from such a buffer.
    Vertices, ///< Or instances.
    Indices,  ///< For `GeometryDescription::indices`.
    Uniforms, ///< Blocks, laid out by GLSL's `std140`.
};

/// Memory for vertices, instances, indices or uniform blocks.
struct BufferDescription {
    /// The first contents.
    std::span<const std::byte> data;
    /// In bytes. The buffer is at least as large as `data`.
    std::size_t size = 0;
    BufferUsage usage = BufferUsage::Static; ///< A hint to the driver.
    BufferRole role = BufferRole::Any;       ///< Using it for anything else is an error.
};

/// The bytes of a buffer that a uniform block reads.
struct BufferRange {
    /// Every device accepts offsets that are multiples of this, and blocks of up to `mostBytes`.
    static constexpr std::size_t alignment = 256;
    static constexpr std::size_t mostBytes = 16384; ///< The size of the largest block.

    BufferId buffer;        ///< Its role must allow uniforms.
    std::size_t offset = 0; ///< A multiple of `alignment`.
    std::size_t size = 0;   ///< At least that of the block.

    /// Compares every field.
    friend bool operator==(const BufferRange&, const BufferRange&) = default;
};

/// How one component of a vertex attribute is stored. The two `UInt` types reach the shader as integers.
enum class ComponentType { Float32, Float16, UNorm8, SNorm16, UInt16, UInt32 };

/// One input of a vertex shader, and where in a vertex it lies.
struct VertexAttribute {
    int location = 0;                            ///< As in the shader's `layout`; below 16.
    int components = 3;                          ///< From 1 to 4.
    ComponentType type = ComponentType::Float32; ///< Of each component.
    std::size_t offset = 0;                      ///< In bytes from the start of a vertex.
};

/// The attributes that are interleaved in one buffer.
struct VertexLayout {
    std::size_t stride = 0;                  ///< In bytes from one vertex to the next.
    std::vector<VertexAttribute> attributes; ///< Each must end within the stride.
};

/// A buffer of vertices.
struct VertexStream {
    BufferId buffer;     ///< It must outlive the geometry's use.
    VertexLayout layout; ///< How to read it.
};

/// The width of an index. In a strip, the largest value of the type starts a new strip.
enum class IndexType { UInt16, UInt32 };

/// Buffers that are drawn together. It does not own them.
struct GeometryDescription {
    /// May be empty, for a shader that works from `gl_VertexID`.
    std::vector<VertexStream> streams;
    /// None draws the vertices in order.
    BufferId indices;
    IndexType indexType = IndexType::UInt32; ///< Of `indices`.
    /// Attributes that advance once per instance. Each draw names their buffer.
    VertexLayout instanceLayout;
};

/// The shape of a texture. A cube's layers are its faces: +X, -X, +Y, -Y, +Z, -Z.
enum class TextureKind { Flat, Cube, Array };

/// Texels for sampling or for drawing into. They start undefined.
struct TextureDescription {
    int width = 1;                                     ///< In texels.
    int height = 1;                                    ///< In texels.
    TextureFormat format = TextureFormat::Srgb8Alpha8; ///< Of each texel.
    TextureKind kind = TextureKind::Flat;              ///< Its shape.
    int layers = 1;                                    ///< Of an array.
    int levels = 1;                                    ///< Of mipmaps; 0 is all of them.
    int samples = 1;                                   ///< Above 1, the texture can only be drawn into and copied from.
    /// Lets shaders read its several samples through a `sampler2DMS`. Needs the capability of the same name.
    bool readableSamples = false;

    /// Orders by every field, for use as a key.
    friend auto operator<=>(const TextureDescription&, const TextureDescription&) = default;
};

/// A rectangle of pixels or texels, from the bottom left. With no width it means the whole surface.
struct Rectangle {
    int x = 0;      ///< The left edge.
    int y = 0;      ///< The bottom edge.
    int width = 0;  ///< In pixels.
    int height = 0; ///< In pixels.

    /// Compares every field.
    friend bool operator==(const Rectangle&, const Rectangle&) = default;
};

/// One level of one layer of a texture.
struct TextureSurface {
    TextureId texture; ///< The whole texture.
    int level = 0;     ///< The mipmap; 0 is the largest.
    int layer = 0;     ///< An array's layer or a cube's face.

    /// Orders by every field, for use as a key.
    friend auto operator<=>(const TextureSurface&, const TextureSurface&) = default;
};

/// How a texture is read.
struct SamplerDescription {
    Sampler sampler;    ///< Wrapping and filtering.
    int anisotropy = 1; ///< Held to what the device offers.
    /// For shadow samplers: gives 1 where the reference depth is at least the stored one.
    bool comparesDepth = false;

    /// Orders by every field, for use as a key.
    friend auto operator<=>(const SamplerDescription&, const SamplerDescription&) = default;
};

/// GLSL stages, read during the call. With `#version 330 core`, `#version 300 es` or no version line, a stage gets
/// the version that the device speaks and high default precision.
struct ProgramDescription {
    const Shader* vertex = nullptr;   ///< Required.
    const Shader* fragment = nullptr; ///< Required.
    const Shader* geometry = nullptr; ///< Optional.
};

/// A uniform that a program uses.
struct UniformInfo {
    std::string name;       ///< As the shader declares it.
    bool isSampler = false; ///< Whether it takes a texture.
};

/// Surfaces of one size to draw into. It does not own them.
struct TargetDescription {
    static constexpr std::size_t mostColors = 4; ///< What every device has.

    std::vector<TextureSurface> colors; ///< By the fragment shader's output location.
    TextureSurface depth;               ///< Optional. Its format says whether the target has a stencil too.
};

} // namespace sheaf
