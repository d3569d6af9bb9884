#pragma once

#include <sheaf/batch/mesh_render_manager.hpp>
#include <sheaf/frame/frustum.hpp>

namespace sheaf {

/// Gives every tier the depth range of a reversed float buffer.
///
/// Where clip-space depth runs from -1 to 1, it is rounded as a number near 1 before it is stored, so a step is about
/// far / near times too large. There a deep view is drawn in slices, each with close clip planes of its own and mapped
/// to its own part of the stored range. The buffer ends up with the values that one projection would give, and early
/// depth tests and multisampling work as ever, which writing depth from shaders would forfeit.
class DepthSlices {
public:
    /// `all` holds what `viewpoint` sees, which lies within `frustum`. It must last until the last `draw`.
    void cull(MeshRenderManager& manager, const Frustum& frustum, const Viewpoint& viewpoint, DrawList& all);
    /// Draws `all`, with a `pass` that is set up for the whole frustum.
    void draw(MeshRenderManager& manager, DrawPass pass);

private:
    /// Enough for a billion to one.
    static constexpr std::size_t mostSlices = 6;

    void drawSlice(MeshRenderManager& manager, DrawPass pass, std::size_t slice, double overlap);

    Frustum frustum_;
    std::size_t count_ = 1;
    /// Slice `i` lies between bounds `i + 1` and `i`, so the first is the farthest.
    std::array<double, mostSlices + 1> bounds_{};
    /// Most instances lie in the first slice, so that draws them all and needs no cull.
    DrawList* all_ = nullptr;
    std::vector<DrawList> nearer_;
};

} // namespace sheaf
