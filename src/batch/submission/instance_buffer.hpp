#pragma once

#include "batch/instances/instance_store.hpp"
#include "batch/visibility/visible_set.hpp"

namespace sheaf {

/// The items of one list as the vertex shader reads them: a `GpuInstance` each, relative to the list's origin.
class InstanceBuffer {
public:
    /// The instances to send, in the order of drawing.
    struct Source {
        std::span<const VisibleItem> items;
        const InstanceStore& instances;
        glm::dvec3 origin;
    };

    void upload(IRenderer& renderer, const Source& source);
    /// Also fills the data table with each one's identity, and with where it was by `motion`, which may be null.
    void uploadWithData(IRenderer& renderer, const Source& source, const MotionLog* motion);

    [[nodiscard]] BufferId buffer() const { return buffer_; }
    [[nodiscard]] const SampledTexture& dataTable() const { return dataTexture_; }

private:
    /// `entryOf(position)` gives `GpuInstance::entry`.
    template <class EntryOf>
    void fill(IRenderer& renderer, const Source& source, const EntryOf& entryOf);
    /// A list may go from one device to another.
    void makeFor(IRenderer& renderer);

    Owned<BufferId> buffer_;
    std::optional<TableTexture> dataTable_;
    SampledTexture dataTexture_;
};

} // namespace sheaf
