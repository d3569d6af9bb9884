#pragma once

#include "batch/rays/baker.hpp"
#include "batch/rays/ray_table.hpp"
#include "batch/rays/tile_plan.hpp"

namespace sheaf::rays {

/// A material's values over a part, in the table.
class Look {
public:
    /// What it is baked from. The pointers must last until the job is done.
    struct Source {
        const MeshPart* part;
        const GpuMaterial* material;
        TilePlan plan;
        Transform world;
        vec4 parameters;
    };

    explicit Look(RayTable& table) : table_(table) {}

    /// The job that fills it, with about `side` texels along a side at most.
    [[nodiscard]] Baker::Job bakeFrom(const Source& source, int side);
    /// A plain program has no `surface` to run, so it is a neutral grey.
    void makeNeutral(const GpuMaterial& material);

    [[nodiscard]] int record() const { return block_.first(); }
    /// Whether it is worth aiming rays at.
    [[nodiscard]] bool glows() const { return glows_; }
    [[nodiscard]] bool isUniform() const { return size_ == ivec2(1); }

private:
    void describe(const GpuMaterial& material);
    void planUvs(const TilePlan& plan, int side, Baker::Job& job);
    void planCells(const MeshPart& part, int side, Baker::Job& job);
    void store(const Baker::Texels& texels, const Baker::Texels& volumes);
    void findVolume(const Baker::Texels& volumes);

    RayTable& table_;
    RayTable::Block block_;
    // As shaders/rays/layout.glsl has them.
    ivec2 size_{1};
    int flags_ = 0;
    std::array<vec3, 2> mapping_{};
    float cutoff_ = 0;
    vec4 volume_{0, 0, 0, 1.5f};
    bool glows_ = false;
};

} // namespace sheaf::rays
