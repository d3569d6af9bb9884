#pragma once

#include <sheaf/frame/frame_renderer.hpp>
#include <sheaf/frame/pass.hpp>

namespace sheaf {

/// Finds what the data outputs would hold at one pixel. It makes a frame by itself.
class PickPass final : public IPass {
public:
    [[nodiscard]] std::string_view name() const override { return "pick"; }
    void declare(PassPlan& plan) const override { plan.runsAlways(); }
    void run(PassContext& context) override;

    /// Counted from the top left.
    glm::ivec2 pixel{0};
    std::optional<SurfacePoint> found;
};

} // namespace sheaf
