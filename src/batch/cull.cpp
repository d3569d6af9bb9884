#include "batch/list_state.hpp"
#include "core/hash.hpp"

#include <glm/matrix.hpp>

#include <set>

namespace sheaf {
namespace {

using Block = InstanceStore::SphereBlock;
using Key = InstanceStore::Key;
using Planes = std::array<glm::vec4, 6>;

/// Spheres are tested a chunk at a time, so that the survivors are still in the cache for the next step.
constexpr std::uint32_t chunkBlocks = 128, chunkSlots = chunkBlocks * Block::size;

/// The planes in world space, moved outwards by what rounding to floats can lose.
Planes worldPlanes(const Viewpoint& viewpoint) {
    Planes planes = viewpoint.planes;
    const double rounding = glm::length(viewpoint.origin) * 0x1p-21;
    for (glm::vec4& plane : planes)
        plane.w = static_cast<float>(plane.w - glm::dot(glm::dvec3(plane), viewpoint.origin) + rounding);
    return planes;
}

/// Writes the positions within `blocks` of the spheres that reach inside every plane, and returns how many do.
/// Neither loop branches on the data, and the first compiles to vector instructions.
std::uint32_t findInside(std::span<const Block> blocks, const Planes& givenPlanes, std::uint32_t* inside) {
    const Planes planes = givenPlanes;
    std::array<float, chunkSlots> margins;
    for (std::size_t b = 0; b < blocks.size(); ++b) {
        const Block& block = blocks[b];
#pragma GCC unroll 1
        for (std::uint32_t lane = 0; lane < Block::size; ++lane) {
            float least = std::numeric_limits<float>::max() / 2;
            for (const glm::vec4& plane : planes)
                least = std::min(least,
                                 plane.x * block.x[lane] + plane.y * block.y[lane] + plane.z * block.z[lane] + plane.w);
            margins[b * Block::size + lane] = least + block.radius[lane];
        }
    }
    std::uint32_t count = 0;
    for (std::uint32_t i = 0; i < blocks.size() * Block::size; ++i) {
        inside[count] = i;
        count += margins[i] >= 0;
    }
    return count;
}

std::uint32_t requiredFlags(Selection selection) {
    constexpr std::array<std::uint32_t, 3> flags{Key::InUse, Key::CastsShadow, Key::Outlined};
    return flags[static_cast<int>(selection)];
}

} // namespace

void DrawList::State::cull(const Viewpoint& viewpoint, const InstanceStore& instances, const PartTable& parts,
                           bool findsAll) {
    origin = viewpoint.origin;
    source = &instances;
    isForData = viewpoint.forData;
    isPrepared = false;
    free.clear();
    ordered.clear();

    const Planes planes = findsAll ? Planes{} : worldPlanes(viewpoint);
    const glm::vec3 eye = origin;
    const glm::mat3& axes = viewpoint.orientation;
    const glm::mat3 toView = glm::transpose(glm::mat3(axes[0], axes[1], -axes[2]));
    const std::uint32_t required = requiredFlags(viewpoint.selection), layers = findsAll ? ~0U : viewpoint.layers;
    const bool needsCasters = viewpoint.selection == Selection::ShadowCasters;
    constexpr float huge = std::numeric_limits<float>::max();
    glm::vec3 low(huge), high(-huge);
    Summary found;

    const std::span<const Block> spheres = instances.spheres();
    std::array<std::uint32_t, chunkSlots> inside;
    for (std::uint32_t first = 0; first < spheres.size(); first += chunkBlocks) {
        const auto chunk = spheres.subspan(first, std::min<std::size_t>(chunkBlocks, spheres.size() - first));
        for (const std::uint32_t position : std::span(inside).first(findInside(chunk, planes, inside.data()))) {
            const std::uint32_t slot = first * Block::size + position, lane = position % Block::size;
            const Key& key = instances.key(slot);
            if ((key.layers & layers) == 0 || (key.flags & required) == 0) continue;
            const PartInfo& part = parts.info(key.part);
            const Block& block = chunk[position / Block::size];
            const glm::vec3 offset = glm::vec3(block.x[lane], block.y[lane], block.z[lane]) - eye;
            if (part.isEmpty || (needsCasters && !part.canCastShadow) ||
                (glm::dot(offset, offset) > part.drawDistance * part.drawDistance && !findsAll))
                continue;

            const glm::vec3 center = toView * offset;
            low = glm::min(low, center - block.radius[lane]);
            high = glm::max(high, center + block.radius[lane]);
            found.queues |= 1U << static_cast<int>(part.queue);
            found.movesVertices |= part.movesVertices;
            found.hasOutlined |= (key.flags & Key::Outlined) != 0;
            found.fingerprint = mixHash(found.fingerprint + slot, std::uint64_t{key.generation} << 32 | key.flags);

            Item item{slot, 2 * part.group + ((key.flags & Key::Mirrored) != 0), part.materialEntry, center.z};
            if (key.flags & Key::HasAppearance) item.materialAndFlags |= hasAppearance;
            if (part.queue < Queue::Transmissive) {
                free.push_back(item);
            } else {
                // The order shows, so it comes from the exact position.
                item.depth = (toView * glm::vec3(instances.transform(slot).apply(part.center) - origin)).z;
                if (key.flags & Key::Deformed) item.depth = center.z;
                ordered.push_back(item);
            }
        }
    }

    summary = found;
    summary.count = free.size() + ordered.size();
    if (summary.count == 0) return;
    const auto rounding = static_cast<float>(glm::length(origin) * 0x1p-22);
    summary.bounds = {glm::dvec3(low - rounding), glm::dvec3(high + rounding)};
}

void DrawList::State::keepOneOfEachBatch(const GpuLibrary& library) {
    std::set<const Batch*> seen;
    for (std::vector<Item>* list : {&free, &ordered})
        std::erase_if(*list,
                      [&](const Item& item) { return !seen.insert(library.groupInfos[item.side / 2].batch).second; });
    // No real frame may take what this one drew for its own.
    summary.fingerprint = ~summary.fingerprint;
}

} // namespace sheaf
