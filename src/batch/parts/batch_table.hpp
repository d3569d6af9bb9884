#pragma once

#include "batch/programs/compiled_technique.hpp"
#include "batch/programs/plain_program.hpp"
#include "batch/residency/gpu_material.hpp"
#include "batch/residency/gpu_mesh.hpp"
#include "geometry/clusters.hpp"

#include <tuple>

namespace sheaf {

/// Everything that one draw call binds. Parts with different materials share a batch if these are equal.
struct Batch {
    /// Each array texture with the slot of the map that it holds.
    using Pages = std::vector<std::pair<std::size_t, SampledTexture>>;

    /// Whether its triangles hide all that is behind them.
    [[nodiscard]] bool isSolid() const {
        return queue == Queue::Opaque && technique->isRigid() && !technique->traits().discards;
    }
    [[nodiscard]] bool hasUnlitPoints() const { return topology == Topology::Points && !technique->isLit(); }
    [[nodiscard]] bool isIn(const DrawPass& pass) const {
        if (pass.unlitPoints && *pass.unlitPoints != hasUnlitPoints()) return false;
        return queue >= pass.firstQueue && queue <= pass.lastQueue;
    }

    Queue queue;
    std::shared_ptr<CompiledTechnique> technique;
    std::shared_ptr<GeometryPool> pool;
    Topology topology;
    Pages pages;
    /// Set for a plain program, whose parameters are uniforms and so differ from draw to draw.
    std::shared_ptr<const Material> plainMaterial;
    bool doubleSided;
    /// The order of making, which keeps the order of drawing the same from run to run.
    std::uint64_t serial;

    /// The position in the order of drawing.
    std::uint32_t rank = 0;
    /// Filled when first drawn.
    std::optional<std::vector<SamplerSlot>> samplers;
};

/// One range of indices in one batch. Instances of any parts in the same group are drawn as one range of a multi-draw.
/// Frames name a group by its index, and read its `GroupInfo` and `GroupShape` from the table's arrays.
struct Group {
    [[nodiscard]] std::uint32_t index() const { return slot.first(); }

    std::shared_ptr<Batch> batch;
    RangeAllocator::Range slot;
};

/// What drawing reads of a group.
struct GroupInfo {
    Batch* batch;
    std::uint32_t firstIndex, indexCount;
};

/// A group's triangles on the CPU. These hold until the mesh changes.
struct GroupShape {
    std::span<const glm::vec3> positions;
    std::span<const std::uint32_t> indices;
    std::uint32_t firstVertex;
    /// No position is farther than this from zero.
    float reach;
    std::span<const Cluster> clusters;
};

/// Files parts under their effect, technique and material. Each entry lasts as long as a part holds it.
class BatchTable {
public:
    explicit BatchTable(ProgramCache& programs) : programs_(programs) {}

    // Both copies must be fresh for these.
    std::shared_ptr<CompiledTechnique> techniqueFor(const MeshPart& part, const GpuMesh& mesh,
                                                    const GpuMaterial& material);
    std::shared_ptr<Group> groupFor(const MeshPart& part, const GpuMesh& mesh, const GpuMaterial& material);
    /// The same triangles as `group` in another order, whose indices have been uploaded to `range`.
    std::shared_ptr<Group> reordered(const Group& group, const ClusteredTriangles& order, const DrawRange& range);

    /// `CompiledTechnique::compileWith`, for all of them.
    bool compileWith(std::string_view line);

    /// Gives each batch its `rank`, and returns how many there are.
    std::uint32_t rankBatches();

    /// One more than the highest index of a group.
    [[nodiscard]] std::size_t groupCount() const { return infos_.size(); }
    [[nodiscard]] const GroupInfo& info(std::uint32_t group) const { return infos_[group]; }
    [[nodiscard]] const GroupShape& shape(std::uint32_t group) const { return shapes_[group]; }
    [[nodiscard]] Batch& batchOf(std::uint32_t group) const { return *infos_[group].batch; }

private:
    using TechniqueKey = std::tuple<const Effect*, MaterialLayout, unsigned long, Primitive>;
    using BatchKey = std::tuple<const CompiledTechnique*, Batch::Pages, const Material*>;
    using GroupKey = std::tuple<const Batch*, std::uint32_t, std::uint32_t>;

    std::shared_ptr<Batch> batchFor(const MeshPart& part, const GpuMesh& mesh, const GpuMaterial& material);
    std::shared_ptr<Group> groupIn(const std::shared_ptr<Batch>& batch, const DrawRange& range,
                                   const GroupShape& shape);

    ProgramCache& programs_;
    RangeAllocator groupSlots_;
    std::vector<GroupInfo> infos_;
    std::vector<GroupShape> shapes_;
    std::uint64_t batchesMade_ = 0, batchesMadeWhenRanked_ = 0;
    std::uint32_t rankCount_ = 0;
    SharedCache<TechniqueKey, CompiledTechnique> techniques_;
    SharedCache<BatchKey, Batch> batches_;
    SharedCache<GroupKey, Group> groups_;
};

} // namespace sheaf
