#pragma once

#include "core/float4.hpp"
#include "core/large_array.hpp"

#include <sheaf/batch/draw_list.hpp>

#include <array>
#include <span>
#include <vector>

namespace sheaf {

/// Takes out the triangles that would change no sample of a pass: those that face away, fall between the samples, or
/// lie behind small ones that came before. A software driver spends ten to a hundred times as long on each of them.
/// Whatever rounding leaves in doubt is kept, so the picture stays the same.
class TriangleSieve {
public:
    /// One instance's mesh, and how it is drawn.
    struct Subject {
        const glm::vec3* positions;
        /// No position is farther than this from zero.
        float reach;
        /// Added to each index that is kept.
        std::uint32_t firstVertex;
        glm::mat3 basis;
        glm::vec3 offset;
        CullMode cull;
        bool frontIsClockwise;
        /// Whether it fills every sample that it covers.
        bool isSolid;
    };

    [[nodiscard]] static bool suits(const DrawPass& pass);
    /// Subjects are placed relative to where `viewProjection` has its origin.
    void begin(const DrawPass& pass, const glm::mat4& viewProjection);
    /// Appends the indices of the triangles that may show.
    void sift(const Subject& subject, std::span<const std::uint32_t> indices, std::vector<std::uint32_t>& kept);

private:
    struct Projection;
    struct Block;

    [[nodiscard]] Projection projectionOf(const Subject& subject) const;
    /// Returns whether any sample of one triangle may pass the depth test, and notes those that it surely hides.
    bool rasterise(const Block& block, std::size_t triangle, bool isSolid);

    /// Samples lie on a grid whose points count from 1. A cell is a square of it with four samples, one to a lane:
    /// two by two pixels, or one pixel with multisampling.
    int cellShift_ = 1;
    Float4 laneX_{}, laneY_{};
    glm::vec2 gridSize_{0};
    float pointsPerPixel_ = 1;
    /// To grid points, with the depth of clip space.
    glm::mat4 toGrid_{1};
    /// For each sample, a depth that the pass has surely reached. With a `rowLength_` of 0, nothing is hidden.
    HugeVector<Float4> depths_;
    std::size_t rowLength_ = 0;
};

} // namespace sheaf
