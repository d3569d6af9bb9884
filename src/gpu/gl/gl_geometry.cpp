#include "gpu/gl/gl_geometry.hpp"

namespace sheaf::gl {
namespace {

constexpr int guaranteedAttributes = 16;

struct ComponentInfo {
    GLenum type;
    std::size_t bytes;
    bool isInteger = false;
};

ComponentInfo componentInfo(ComponentType type) {
    constexpr std::array<ComponentInfo, 6> infos{{{GL_FLOAT, 4},
                                                  {GL_HALF_FLOAT, 2},
                                                  {GL_UNSIGNED_BYTE, 1},
                                                  {GL_SHORT, 2},
                                                  {GL_UNSIGNED_SHORT, 2, true},
                                                  {GL_UNSIGNED_INT, 4, true}}};
    return infos[static_cast<int>(type)];
}

bool isStrip(Topology topology) {
    return topology == Topology::LineStrip || topology == Topology::TriangleStrip;
}

void enableAttributes(const GladGLContext& gl, const VertexLayout& layout, GLuint divisor) {
    for (const VertexAttribute& attribute : layout.attributes) {
        if (attribute.location < 0 || attribute.location >= guaranteedAttributes || attribute.components < 1 ||
            attribute.components > 4)
            fail(ErrorCode::InvalidArgument, "a vertex attribute needs a location below ", guaranteedAttributes,
                 " and 1 to 4 components");
        if (attribute.offset + attribute.components * componentInfo(attribute.type).bytes > layout.stride)
            fail(ErrorCode::InvalidArgument, "attribute ", attribute.location, " ends past the stride of ",
                 layout.stride, " bytes");
        gl.EnableVertexAttribArray(attribute.location);
        gl.VertexAttribDivisor(attribute.location, divisor);
    }
}

} // namespace

Geometry::Geometry(Device& device, const Buffers& buffers, GeometryDescription description)
    : Object(device, device.api.GenVertexArrays, device.api.DeleteVertexArrays), buffers_(buffers),
      description_(std::move(description)),
      indexType_(description_.indexType == IndexType::UInt16 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT),
      indexBytes_(description_.indexType == IndexType::UInt16 ? 2 : 4) {
    device_.bindVertexArray(name());
    for (const VertexStream& stream : description_.streams) enableAttributes(gl_, stream.layout, 0);
    enableAttributes(gl_, description_.instanceLayout, 1);
    pointVertices(0);
    if (description_.indices) buffers_[description_.indices]->bindAsIndices();
}

void Geometry::point(BufferId buffer, const VertexLayout& layout, std::uint32_t firstElement) const {
    // A draw will say what is wrong with it. WebGL would complain now, and less clearly.
    if (!buffers_[buffer]->serves(BufferRole::Vertices)) return;
    gl_.BindBuffer(GL_ARRAY_BUFFER, buffers_[buffer]->name());
    const auto stride = static_cast<GLsizei>(layout.stride);
    for (const VertexAttribute& attribute : layout.attributes) {
        const ComponentInfo info = componentInfo(attribute.type);
        const void* start = asPointer(firstElement * layout.stride + attribute.offset);
        if (info.isInteger)
            gl_.VertexAttribIPointer(attribute.location, attribute.components, info.type, stride, start);
        else
            gl_.VertexAttribPointer(attribute.location, attribute.components, info.type, GL_TRUE, stride, start);
    }
    ++device_.statistics.stateChanges;
}

void Geometry::pointVertices(std::uint32_t baseVertex) {
    if (std::exchange(baseVertex_, baseVertex) == baseVertex) return;
    for (const VertexStream& stream : description_.streams) point(stream.buffer, stream.layout, baseVertex);
}

void Geometry::pointInstances(BufferId buffer, std::uint32_t firstInstance) {
    const std::pair wanted(buffer, firstInstance);
    if (description_.instanceLayout.attributes.empty() || std::exchange(instances_, wanted) == wanted) return;
    point(buffer, description_.instanceLayout, firstInstance);
}

std::uint64_t Geometry::capacity(BufferId buffer, BufferRole role, const VertexLayout& layout) const {
    buffers_[buffer]->checkUse(role);
    return layout.stride == 0 ? UINT64_MAX : buffers_[buffer]->size() / layout.stride;
}

void Geometry::checkAndCount(const DrawCall& call) const {
    std::uint64_t elements = UINT64_MAX;
    for (const VertexStream& stream : description_.streams)
        elements = std::min(elements, capacity(stream.buffer, BufferRole::Vertices, stream.layout));
    if (description_.indices) elements = capacity(description_.indices, BufferRole::Indices, {.stride = indexBytes_});
    const VertexLayout& instanceLayout = description_.instanceLayout;
    const std::uint64_t instances =
        instanceLayout.attributes.empty() ? UINT64_MAX : capacity(call.instances, BufferRole::Vertices, instanceLayout);

    std::uint64_t drawnInstances = 0, drawnElements = 0;
    for (const DrawRange& range : call.ranges) {
        if (std::uint64_t{range.first} + range.count > elements)
            fail(ErrorCode::InvalidArgument, "a draw of ", range.count, " from ", range.first, " passes the end of ",
                 elements, description_.indices ? " indices" : " vertices");
        if (std::uint64_t{range.firstInstance} + range.instanceCount > instances)
            fail(ErrorCode::InvalidArgument, "a draw passes the end of ", instances, " instances");
        drawnInstances += range.instanceCount;
        drawnElements += std::uint64_t{range.count} * range.instanceCount;
    }
    Statistics& statistics = device_.statistics;
    statistics.instances += drawnInstances;
    if (call.topology == Topology::Points) statistics.points += drawnElements;
    if (call.topology == Topology::Triangles) statistics.triangles += drawnElements / 3;
    if (call.topology == Topology::TriangleStrip)
        statistics.triangles += drawnElements - std::min(drawnElements, 2 * drawnInstances);
}

void Geometry::draw(const DrawCall& call, MultiDrawer& multiDrawer) {
    checkAndCount(call);
    constexpr std::array<GLenum, 5> modes{GL_POINTS, GL_LINES, GL_LINE_STRIP, GL_TRIANGLES, GL_TRIANGLE_STRIP};
    const GLenum mode = modes[static_cast<int>(call.topology)];
    device_.bindVertexArray(name());
    device_.setRestartIndex(isStrip(call.topology) ? std::optional<GLuint>(indexBytes_ == 2 ? 0xFFFF : 0xFFFFFFFF)
                                                   : std::nullopt);
    if (device_.capabilities.multiDraw && description_.indices && call.ranges.size() > 1) {
        pointVertices(0);
        pointInstances(call.instances, 0);
        multiDrawer.draw(mode, indexType_, call.ranges);
    } else {
        for (const DrawRange& range : call.ranges) drawRange(call, mode, range);
    }
}

// The lower tiers have no base vertex or base instance, so the attributes move instead.
void Geometry::drawRange(const DrawCall& call, GLenum mode, const DrawRange& range) {
    if (range.count == 0 || range.instanceCount == 0) return;
    const auto count = static_cast<GLsizei>(range.count), instanceCount = static_cast<GLsizei>(range.instanceCount);
    pointVertices(range.baseVertex);
    pointInstances(call.instances, range.firstInstance);
    if (description_.indices)
        gl_.DrawElementsInstanced(mode, count, indexType_, asPointer(range.first * indexBytes_), instanceCount);
    else
        gl_.DrawArraysInstanced(mode, static_cast<GLint>(range.first), count, instanceCount);
    ++device_.statistics.drawCalls;
}

} // namespace sheaf::gl
