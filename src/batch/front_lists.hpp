#pragma once

#include "batch/gpu_library.hpp"

namespace sheaf {

/// Back-face culling by cones, for meshes with many instances. For each of 54 cones of directions there is a list of
/// just the triangles that may face an eye in it, which is about seven in ten. Instances that are seen from one cone
/// still go out as one range. A list is made when it is first needed.
class FrontLists {
public:
    static constexpr std::uint32_t fewestTriangles = 200, mostTriangles = 20'000;

    /// `whole` is the group of `part`.
    FrontLists(GpuLibrary& library, MeshPart part, std::shared_ptr<Group> whole);
    FrontLists(const FrontLists&) = delete;
    FrontLists& operator=(const FrontLists&) = delete;
    ~FrontLists();

    /// The group to draw for an eye in the mesh's coordinates. Making a list takes from `trianglesLeft`.
    [[nodiscard]] std::uint32_t groupFor(const glm::vec3& eye, std::size_t& trianglesLeft);

private:
    /// Each face of a cube is cut into this many cones along a side.
    static constexpr int cuts = 3;

    struct List {
        RangeAllocator::Range indices;
        std::optional<Group> group;
    };

    [[nodiscard]] std::vector<std::uint32_t> frontTriangles(int axis, float side, const glm::ivec2& cell) const;

    GpuLibrary& library_;
    MeshPart part_;
    std::shared_ptr<Group> whole_;
    glm::vec3 center_;
    /// The lists hold for eyes at least this far from the centre along some axis.
    float nearest_;
    std::array<List, std::size_t{6} * cuts * cuts> lists_;
};

} // namespace sheaf
