#pragma once

#include "batch/cluster_cull.hpp"
#include "batch/instance_store.hpp"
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

    /// An instance of which only some `spans` are drawn.
    struct CutItem {
        Item item;
        std::size_t firstSpan, spanCount;
    };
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
    std::vector<CutItem> cut;
    std::vector<ClusterSpan> spans;
    /// Whether `free` already runs about from front to back.
    bool isRoughlyInOrder = false;
    /// The cull's scratch space. An occluder is its size in the picture and its slot.
    std::vector<SphereTree::Bunch> bunches, hiddenBunches;
    std::vector<std::pair<float, std::uint32_t>> occluders;
    OcclusionMap occlusion;

    bool isPrepared = false;
    std::vector<Item> items;
    std::vector<DrawRange> ranges;
    /// The group of each range, where a `TriangleSieve` may need it.
    std::vector<std::uint32_t> rangeGroups;
    std::vector<Draw> draws;
    int passesWithoutSieve = 0;
    Owned<BufferId> buffer;
    bool isForData = false;
    SampledTexture dataTexture;

private:
    void arrangeCut(const GpuLibrary& library);
    void sortFreeByDepth();
    void arrangeFree(GpuLibrary& library);
    void arrangeOrdered(const GpuLibrary& library);
    void addRange(const GpuLibrary& library, std::uint32_t side, std::uint32_t firstInstance, std::uint32_t count);
    void upload(IRenderer& renderer, const InstanceStore& instances);
    /// Fills the data table's entries for one item, and returns the first.
    std::uint32_t describe(std::size_t item, const InstanceStore& instances);

    bool maySift_ = false;
    std::optional<TableTexture> dataTable_;
    std::vector<Item> byDepth_;
    std::vector<Run> runs_;
    std::vector<std::uint32_t> runOfSide_, runOrder_, counts_;
};

} // namespace sheaf
