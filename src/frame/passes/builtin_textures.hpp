#pragma once

#include <sheaf/frame/pass.hpp>

namespace sheaf {

/// The textures of Sheaf's own passes, besides those of `FrameTexture`. Their names keep clear of users'.
struct BuiltinTexture {
    /// What the application had drawn, as Sheaf's depth.
    static constexpr TextureName hostDepth{"sheafHostDepth"};
    /// The depth of the scene, where that is not the application's own.
    static constexpr TextureName depthForHost{"sheafDepthForHost"};
    /// The light that resolving the samples took off bright edges, and in alpha the peak of what it left.
    static constexpr TextureName excessLight{"sheafExcessLight"};
    /// The screen colours of the parts that skip tone mapping: those under holes in the light, and those on top.
    static constexpr TextureName exactBelow{"sheafExactBelow"}, exactAbove{"sheafExactAbove"};
    static constexpr TextureName bloom{"sheafBloom"};
    /// The traced light that solid surfaces have gathered so far.
    static constexpr TextureName gatheredLight{"sheafGatheredLight"};
    /// The average of a picture's steps, as floats' bits.
    static constexpr TextureName average{"sheafAverage"};
    /// The colour after anti-aliasing over time, which the next frame goes on from.
    static constexpr TextureName smoothedColor{"sheafSmoothedColor"};
    /// The data outputs.
    static constexpr TextureName identities{"sheafIdentities"}, normals{"sheafNormals"}, motion{"sheafMotion"};
};

/// The format of the finished picture.
[[nodiscard]] inline TextureFormat pictureFormat(const RenderSettings& settings) {
    return settings.outputs.color == ColorOutput::Linear ? TextureFormat::Rgba16Float : TextureFormat::Srgb8Alpha8;
}

} // namespace sheaf
