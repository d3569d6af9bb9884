#pragma once

#include "batch/compiled_technique.hpp"
#include "batch/gpu_material.hpp"
#include "batch/gpu_mesh.hpp"
#include "batch/mesh_products.hpp"
#include "batch/mesh_worker.hpp"
#include "batch/plain_program.hpp"
#include "batch/shared_cache.hpp"
#include "batch/table_texture.hpp"

#include <sheaf/batch/mesh_render_manager.hpp>

#include <tuple>

namespace sheaf {

/// Everything that one draw call binds. Parts with different materials share a batch if these are equal.
struct Batch {
    /// Whether its triangles hide all that is behind them.
    [[nodiscard]] bool isSolid() const {
        return queue == Queue::Opaque && technique->isRigid() && technique->neverDiscards();
    }

    Queue queue;
    std::shared_ptr<CompiledTechnique> technique;
    std::shared_ptr<GeometryPool> pool;
    Topology topology;
    /// Each with its slot.
    std::vector<std::pair<std::size_t, SampledTexture>> pages;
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
class Group {
public:
    /// The part of a group that drawing reads, kept in an array of its own.
    struct Info {
        Batch* batch;
        std::uint32_t firstIndex, indexCount;
    };

    /// Its triangles on the CPU. These hold until the mesh changes.
    struct Shape {
        std::span<const glm::vec3> positions;
        std::span<const std::uint32_t> indices;
        std::uint32_t firstVertex;
        /// No position is farther than this from zero.
        float reach;
        std::span<const Cluster> clusters;
    };

    Group(GpuLibrary& library, std::shared_ptr<Batch> batch, const DrawRange& range);

    [[nodiscard]] std::uint32_t index() const { return slot_.first(); }
    [[nodiscard]] const std::shared_ptr<Batch>& batch() const { return batch_; }

private:
    std::shared_ptr<Batch> batch_;
    RangeAllocator::Range slot_;
};

/// One kind of product, shared by the parts that have the same triangles.
template <class Product>
class MeshProducts {
public:
    /// Asks the worker for it, unless another part has.
    std::shared_ptr<Product> acquire(const MeshPart& part, const GpuMesh& mesh) {
        // No two meshes, or versions of one, have the same revision.
        auto product = products_.acquire({mesh.revision(), part.firstIndex, part.indexCount});
        if (product.use_count() == 1) worker.request(part, product);
        return product;
    }

    template <class Visit>
    void forEach(const Visit& visit) const {
        products_.forEach(visit);
    }

    MeshWorker<Product> worker;

private:
    SharedCache<std::tuple<std::uint64_t, std::uint32_t, std::uint32_t>, Product> products_;
};

/// What sibling managers share: programs, GPU copies of resources, and the batches that those fall into.
class GpuLibrary {
public:
    GpuLibrary(IRenderer& device, BatchOptions batchOptions);

    std::shared_ptr<GpuMesh> mesh(const std::shared_ptr<const Mesh>& mesh, bool wideLines);
    /// Null gives a plain white material.
    std::shared_ptr<GpuMaterial> material(const std::shared_ptr<const Material>& material);
    std::shared_ptr<GpuTexture> texture(const std::shared_ptr<const Image>& image, MapContent content,
                                        TextureKind kind);
    /// Files a part under its effect, technique and material. Both copies must be fresh.
    std::shared_ptr<Group> group(const MeshPart& part, const GpuMesh& mesh, const GpuMaterial& material);
    /// The same triangles as `group`, in an order that has been uploaded.
    std::shared_ptr<Group> reordered(const Group& group, const TriangleOrder& order);
    void showInPlaceOf(const std::shared_ptr<Image>& image, TargetId source);

    /// A GPU drops triangles faster than a `TriangleSieve`, and without multi-draw each instance would be a call.
    [[nodiscard]] bool canSift() const { return renderer.capabilities().software && renderer.capabilities().multiDraw; }

    /// Brings every GPU copy up to date with its resource.
    void refreshCopies();
    /// Moves textures and meshes out of storage that is mostly empty, which then goes. That uploads at most a third of
    /// what the storage could hold, and puts every draw list out of date. The copies must be fresh.
    void compact();
    /// Gives each batch its `rank`, and returns how many there are.
    std::uint32_t rankBatches();

    /// Notes that parts belong in other groups, so that draw lists are out of date. Returns the new `refilingRevision`.
    std::uint64_t noteRefiling() { return ++refilingRevision_; }
    [[nodiscard]] std::uint64_t refilingRevision() const { return refilingRevision_; }

    IRenderer& renderer;
    BatchOptions options;
    ProgramCache programs;
    TexturePages texturePages;
    StaleCopies staleMaterials, staleTextures, staleMeshes;
    SharedCache<std::pair<unsigned long, bool>, GeometryPool> pools;
    RangeAllocator materialEntries, deformerEntries, groupSlots;
    TableTexture materialTable, deformerTable;
    std::vector<Group::Info> groupInfos;
    std::vector<Group::Shape> groupShapes;
    MeshProducts<DetailChain> levels;
    MeshProducts<TriangleOrder> orders;

private:
    using TechniqueKey = std::tuple<const Effect*, MaterialLayout, unsigned long, Primitive>;
    using BatchKey = std::tuple<const CompiledTechnique*, decltype(Batch::pages), const Material*>;
    /// A texture that was drawn into, kept for as long as anyone else has its image.
    struct DrawnTexture {
        std::weak_ptr<const Image> image;
        std::shared_ptr<GpuTexture> texture;
    };

    std::shared_ptr<Group> group(const std::shared_ptr<Batch>& batch, const DrawRange& range,
                                 const Group::Shape& shape);
    void compactTextures();
    void compactMeshes();

    std::uint64_t refilingRevision_ = 0;
    std::uint64_t batchesMade_ = 0, batchesMadeWhenRanked_ = 0;
    std::uint32_t rankCount_ = 0;
    std::shared_ptr<const Material> defaultMaterial_;
    SharedCache<std::tuple<const Image*, MapContent, TextureKind>, GpuTexture> textures_;
    std::vector<DrawnTexture> drawnTextures_;
    SharedCache<std::pair<const Mesh*, bool>, GpuMesh> meshes_;
    SharedCache<const Material*, GpuMaterial> materials_;
    SharedCache<TechniqueKey, CompiledTechnique> techniques_;
    SharedCache<BatchKey, Batch> batches_;
    SharedCache<std::tuple<const Batch*, std::uint32_t, std::uint32_t>, Group> groups_;
};

} // namespace sheaf
