#pragma once

#include <sheaf/core/math.hpp>
#include <sheaf/gpu/objects.hpp>

#include <array>
#include <cstdint>
#include <optional>

namespace sheaf {

/// Which side of triangles is not drawn.
enum class CullMode { None, Back, Front };

/// When a fragment passes, comparing its depth with the stored one.
enum class DepthTest { Always, Less, LessOrEqual, Equal, GreaterOrEqual, Greater, NotEqual, Never };
/// When a fragment passes, comparing `Stencil::reference` with the stored value.
using StencilTest = DepthTest;

/// How a fragment's colour joins the stored one.
enum class BlendMode {
    Replace,
    Alpha,              ///< Over what is there, by its straight alpha.
    PremultipliedAlpha, ///< Over what is there.
    Add,
    Multiply,
    Under, ///< Behind what is there. Both are premultiplied.
    Min,   ///< The lesser of each channel.
    Max,   ///< The greater of each channel.
    Glow,  ///< Adds the colour, and puts the alpha over what is there.
};

/// What becomes of a stored stencil value. Counting wraps around.
enum class StencilChange { Keep, Zero, Replace, Increment, Decrement, Invert };

/// The stencil's rules for triangles that face one way.
struct StencilFace {
    StencilTest test = StencilTest::Always;            ///< When a fragment passes.
    StencilChange onPass = StencilChange::Keep;        ///< Where it passes this test and that of depth.
    StencilChange onDepthFail = StencilChange::Keep;   ///< Where it passes this test alone.
    StencilChange onStencilFail = StencilChange::Keep; ///< Where it fails this test.

    /// Compares every field.
    friend bool operator==(const StencilFace&, const StencilFace&) = default;
};

/// How a draw tests and changes the stencil. The default does neither.
struct Stencil {
    StencilFace front;             ///< Also for points and lines.
    StencilFace back;              ///< For triangles that face away.
    std::uint8_t reference = 0;    ///< What is compared, and what `Replace` stores.
    std::uint8_t readMask = 0xFF;  ///< The bits that are compared.
    std::uint8_t writeMask = 0xFF; ///< The bits that may change.

    /// Compares every field.
    friend bool operator==(const Stencil&, const Stencil&) = default;
};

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
    /// Replaces `blend` for single colour surfaces of the target. Needs the capability of the same name.
    std::array<std::optional<BlendMode>, TargetDescription::mostColors> blendEachSurface{};
    glm::bvec4 writeColor{true}; ///< Which of red, green, blue and alpha are stored.
    /// In a multisampled target, a fragment covers as large a share of its samples as its alpha says.
    bool alphaToCoverage = false;
    Stencil stencil; ///< It counts only in a target that has one.

    /// Compares every field.
    friend bool operator==(const RenderState&, const RenderState&) = default;
};

} // namespace sheaf
