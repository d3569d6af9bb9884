#pragma once

#include <sheaf/core/handle.hpp>
#include <sheaf/resource/shader.hpp>
#include <sheaf/resource/texture.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

// The objects that an IRenderer makes, and the descriptions that it makes them from.
namespace sheaf {

using BufferId = Handle<struct BufferTag>;
using GeometryId = Handle<struct GeometryTag>;
using TextureId = Handle<struct TextureTag>;
using SamplerId = Handle<struct SamplerTag>;
using ProgramId = Handle<struct ProgramTag>;
using TargetId = Handle<struct TargetTag>;

/// Whether a buffer is written once, rewritten often, or read back: a hint for where to keep it.
enum class BufferUsage { Static, Dynamic, Readback };

/// Memory for vertices, instances or indices.
struct BufferDescription {
    /// The first contents.
    std::span<const std::byte> data;
    /// In bytes. The buffer is at least as large as `data`.
    std::size_t size = 0;
    BufferUsage usage = BufferUsage::Static;
};

/// How one component of a vertex attribute is stored. The two `UInt` types reach the shader as integers.
enum class ComponentType { Float32, Float16, UNorm8, SNorm16, UInt16, UInt32 };

/// One input of a vertex shader, and where in a vertex it lies.
struct VertexAttribute {
    int location = 0;
    int components = 3;
    ComponentType type = ComponentType::Float32;
    std::size_t offset = 0;
};

/// The attributes that are interleaved in one buffer.
struct VertexLayout {
    std::size_t stride = 0;
    std::vector<VertexAttribute> attributes;
};

/// A buffer of vertices.
struct VertexStream {
    BufferId buffer;
    VertexLayout layout;
};

/// The width of an index. In a strip, the largest value of the type starts a new strip.
enum class IndexType { UInt16, UInt32 };

/// Buffers that are drawn together. It does not own them.
struct GeometryDescription {
    /// May be empty, for a shader that works from `gl_VertexID`.
    std::vector<VertexStream> streams;
    /// None draws the vertices in order.
    BufferId indices;
    IndexType indexType = IndexType::UInt32;
    /// Attributes that advance once per instance. Each draw names their buffer.
    VertexLayout instanceLayout;
};

/// How texels are stored. `Rgba16Float` is written and read as 32-bit floats.
enum class TextureFormat { R8, Rgba8, Srgb8Alpha8, Rgba16Float, Rgba32Float, Rgba32UInt, Depth32Float };

/// The shape of a texture. A cube's layers are its faces: +X, -X, +Y, -Y, +Z, -Z.
enum class TextureKind { Flat, Cube, Array };

/// Texels for sampling or for drawing into. They start undefined.
struct TextureDescription {
    int width = 1;
    int height = 1;
    TextureFormat format = TextureFormat::Srgb8Alpha8;
    TextureKind kind = TextureKind::Flat;
    int layers = 1;  ///< Of an array.
    int levels = 1;  ///< Of mipmaps; 0 is all of them.
    int samples = 1; ///< Above 1, the texture can only be drawn into and copied from.

    friend auto operator<=>(const TextureDescription&, const TextureDescription&) = default;
};

/// A rectangle of pixels or texels, from the bottom left. With no width it means the whole surface.
struct Rectangle {
    int x = 0, y = 0, width = 0, height = 0;

    friend bool operator==(const Rectangle&, const Rectangle&) = default;
};

/// One level of one layer of a texture.
struct TextureSurface {
    TextureId texture;
    int level = 0;
    int layer = 0;

    friend auto operator<=>(const TextureSurface&, const TextureSurface&) = default;
};

/// How a texture is read.
struct SamplerDescription {
    Sampler sampler;
    int anisotropy = 1;
    /// For shadow samplers: gives 1 where the reference depth is at least the stored one.
    bool comparesDepth = false;

    friend auto operator<=>(const SamplerDescription&, const SamplerDescription&) = default;
};

/// GLSL stages, read during the call. With `#version 330 core`, `#version 300 es` or no version line, a stage gets
/// the version that the device speaks and high default precision.
struct ProgramDescription {
    const Shader* vertex = nullptr;
    const Shader* fragment = nullptr;
    const Shader* geometry = nullptr; ///< Optional.
};

/// A uniform that a program uses.
struct UniformInfo {
    std::string name;
    bool isSampler = false;
};

/// Surfaces of one size to draw into. It does not own them.
struct TargetDescription {
    std::vector<TextureSurface> colors;
    TextureSurface depth; ///< Optional.
};

} // namespace sheaf
