#pragma once

#include "batch/instance_store.hpp"
#include "batch/occlusion_map.hpp"
#include "core/hidden.hpp"

#include <sheaf/batch/draw_list.hpp>

namespace sheaf {

struct SHEAF_HIDDEN DrawList::State {
    /// One visible instance.
    struct Item {
        std::uint32_t slot;
        /// The part's group times two, plus one if the instance is mirrored.
        std::uint32_t side;
        /// As `GpuInstance::materialAndFlags`.
        std::uint32_t materialAndFlags;
        float depth;
    };
    /// A bit of `Item::materialAndFlags` that shaders ignore.
    static constexpr std::uint32_t hasAppearance = 1U << 31;

    /// Instances of one group that are drawn as one range.
    struct Run {
        std::uint32_t side;
        std::uint32_t count;
        std::uint32_t next; ///< Where its next instance goes.
    };
    /// Ranges that can go out in one call.
    struct Draw {
        Batch* batch;
        bool mirrored;
        std::uint32_t firstRange, rangeCount;
    };

    /// Finds the visible instances. In cull.cpp.
    void cull(const Viewpoint& viewpoint, const InstanceStore& instances, PartTable& parts, const GpuLibrary& library,
              bool findsAll);
    void keepOneOfEachBatch(const GpuLibrary& library);
    /// Orders them into `draws` and sends them to the device, once per cull. In draw_list.cpp.
    void prepare(GpuLibrary& library, const InstanceStore& instances);

    Summary summary;
    glm::dvec3 origin{0};
    const InstanceStore* source = nullptr;
    std::uint64_t sourceRevision = 0;
    /// What the cull found: instances whose order is free, and those that must go back to front.
    std::vector<Item> free, ordered;
    /// Whether `free` already runs about from front to back.
    bool isRoughlyInOrder = false;
    /// The cull's scratch space. An occluder is its size in the picture and its slot.
    std::vector<SphereTree::Bunch> bunches;
    std::vector<std::pair<float, std::uint32_t>> occluders;
    OcclusionMap occlusion;

    bool isPrepared = false;
    std::vector<Item> items;
    std::vector<DrawRange> ranges;
    std::vector<Draw> draws;
    Owned<BufferId> buffer;
    bool isForData = false;
    SampledTexture dataTexture;

private:
    void sortFreeByDepth();
    void arrangeFree(GpuLibrary& library);
    void arrangeOrdered(const GpuLibrary& library);
    void addRange(const GpuLibrary& library, std::uint32_t side, std::uint32_t firstInstance, std::uint32_t count);
    void upload(IRenderer& renderer, const InstanceStore& instances);
    /// Fills the data table's entries for one item, and returns the first.
    std::uint32_t describe(std::size_t item, const InstanceStore& instances);

    std::optional<TableTexture> dataTable_;
    std::vector<Item> byDepth_;
    std::vector<Run> runs_;
    std::vector<std::uint32_t> runOfSide_, runOrder_, counts_;
};

/// Issues the draw calls of a prepared list. In list_drawer.cpp.
class ListDrawer {
public:
    explicit ListDrawer(GpuLibrary& library) : library_(library) {}

    void draw(const DrawList::State& list, const DrawPass& pass, DeformationTable& deformations);

private:
    void bindMaps(Batch& batch, ProgramId program);
    void drawOneByOne(DrawCall call, const Material& material, const DrawList::State& list, const DrawPass& pass);

    GpuLibrary& library_;
    std::vector<Uniform> uniforms_;
};

} // namespace sheaf
