#pragma once

#include "batch/instances/instance_store.hpp"
#include "batch/submission/draw_order.hpp"

#include <any>

namespace sheaf {

/// A list that is about to be drawn in one pass.
struct ListInPass {
    const DrawPass& pass;
    const DrawOrder& order;
    const InstanceStore& instances;
    const SharedStores& stores;
    glm::dvec3 origin;
    /// From `origin` to clip space.
    glm::mat4 viewProjection;
    /// Whatever the driver's paths want to remember of this list from frame to frame.
    std::any& notes;
};

/// The seam behind which lies all that Sheaf does differently for a kind of driver. This class is the way of a GPU, and
/// batch/software overrides it. Apart from `anisotropy`, and the little that transcoding loses, no override may change
/// the picture.
class DriverPaths {
public:
    explicit DriverPaths(IRenderer& renderer) : renderer_(renderer) {}
    DriverPaths(const DriverPaths&) = delete;
    DriverPaths& operator=(const DriverPaths&) = delete;
    virtual ~DriverPaths() = default;

    /// Where `BatchOptions` leaves it open.
    [[nodiscard]] virtual int anisotropy() const { return 8; }
    [[nodiscard]] virtual TextureChoices textureChoices() const { return {}; }
    /// Without multi-draw each range is a call, which costs more than the order saves.
    [[nodiscard]] virtual DrawOrder::Slicing slicing() const {
        return renderer_.capabilities().multiDraw ? DrawOrder::Slicing::Coarse : DrawOrder::Slicing::None;
    }
    [[nodiscard]] virtual DriverGlsl glslFor(const DrawPass& /*pass*/) const { return {}; }
    /// Whether rays are traced by C++, and not by a shader.
    [[nodiscard]] virtual bool tracesNatively() const { return false; }

    /// The list lasts until `endList`, which is left out if a draw throws.
    virtual void beginList(const ListInPass& /*list*/) {}
    /// Whether a call may hold the ranges of other batches too.
    [[nodiscard]] virtual bool mayJoin(const Batch& /*batch*/) const { return true; }
    /// Its ranges are the list's own, unless the batch has a plain program.
    virtual void draw(const DrawCall& call, const Batch& /*batch*/) { renderer_.draw(call); }
    virtual void endList() {}

protected:
    IRenderer& renderer_;
};

} // namespace sheaf
