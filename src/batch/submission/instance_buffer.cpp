#include "batch/submission/instance_buffer.hpp"

#include "batch/programs/gpu_instance.hpp"
#include "core/hot_loop.hpp"
#include "core/prefetch.hpp"

#include <cstring>

namespace sheaf {
namespace {

/// An instance's entries of the data table, as `describeInstance` in sheaf/instance.vert reads them.
struct InstanceData {
    glm::mat3 previousBasis;
    glm::vec3 previousOffset;
    /// Id, label, part, and whether motion blurs it. A float holds 16 bits of each.
    glm::vec4 lowBits, highBits;
    /// Its entries in the deformation table: now and before.
    glm::vec2 deformations;
    InstanceStore::Outline outline;
};

InstanceData dataOf(std::uint32_t slot, const InstanceBuffer::Source& source, const MotionLog* motion) {
    const InstanceStore& instances = source.instances;
    const Transform& previous = instances.previousTransform(slot, motion);
    const Identity& identity = instances.identity(slot);
    const bool blurs = (instances.key(slot).flags & InstanceStore::Key::Blurs) != 0;
    const glm::uvec4 numbers(identity.id, identity.label, identity.part, blurs);
    return {previous.basis,
            previous.translation - source.origin,
            numbers & 0xFFFFU,
            numbers >> 16U,
            {instances.deformationEntry(slot), instances.previousDeformationEntry(slot, motion)},
            instances.outline(slot)};
}

bool hasAppearance(const VisibleItem& item) {
    return (item.materialAndFlags & VisibleItem::hasAppearance) != 0;
}

} // namespace

void InstanceBuffer::makeFor(IRenderer& renderer) {
    if (buffer_.renderer() == &renderer) return;
    buffer_ = renderer.createBuffer({.usage = BufferUsage::Dynamic, .role = BufferRole::Vertices});
    dataTable_.reset();
}

template <class EntryOf>
void InstanceBuffer::fill(IRenderer& renderer, const Source& source, const EntryOf& entryOf) {
    // Transforms lie all over memory, so they are asked for this many items ahead.
    constexpr std::size_t lookAhead = 16;
    const std::span<const VisibleItem> items = source.items;
    const InstanceStore& instances = source.instances;
    const glm::dvec3 origin = source.origin;
    const InstanceStore::Appearance usual;

    std::byte* out = renderer.mapBuffer(buffer_, items.size() * sizeof(GpuInstance)).data();
    for (std::size_t i = 0; i < items.size(); ++i, out += sizeof(GpuInstance)) {
        prefetch(&instances.transform(items[std::min(i + lookAhead, items.size() - 1)].slot));
        const VisibleItem& item = items[i];
        const Transform& world = instances.transform(item.slot);
        const InstanceStore::Appearance& look = hasAppearance(item) ? instances.appearance(item.slot) : usual;
        const std::uint32_t materialAndFlags = (item.materialAndFlags & ~VisibleItem::hasAppearance) | look.gpuFlags;
        new (out) GpuInstance{world.basis, world.translation - origin, look.parameters,
                              look.tint,   materialAndFlags,           entryOf(i)};
    }
    renderer.unmapBuffer(buffer_);
}

void InstanceBuffer::upload(IRenderer& renderer, const Source& source) {
    makeFor(renderer);
    const auto entryOf = [&](std::size_t position) {
        const VisibleItem& item = source.items[position];
        return hasAppearance(item) ? source.instances.deformationEntry(item.slot) : 0;
    };
    hotLoop([&] { fill(renderer, source, entryOf); });
}

void InstanceBuffer::uploadWithData(IRenderer& renderer, const Source& source, const MotionLog* motion) {
    constexpr std::size_t entriesEach = sizeof(InstanceData) / sizeof(glm::vec4);
    makeFor(renderer);
    if (!dataTable_) dataTable_.emplace(renderer);
    const std::span<glm::vec4> entries = dataTable_->edit(0, source.items.size() * entriesEach);
    fill(renderer, source, [&](std::size_t position) {
        const InstanceData data = dataOf(source.items[position].slot, source, motion);
        std::memcpy(static_cast<void*>(&entries[position * entriesEach]), &data, sizeof(data));
        return static_cast<std::uint32_t>(position * entriesEach);
    });
    dataTexture_ = dataTable_->upload();
}

} // namespace sheaf
