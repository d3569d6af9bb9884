#pragma once

#include <sheaf/frame/pass.hpp>
#include <sheaf/frame/picking.hpp>

// Each of these passes makes a frame by itself, and answers one question about the picture.
namespace sheaf {

/// Finds what the data outputs would hold at or near one pixel, and on which primitive that lies.
class PickPass final : public IPass {
public:
    [[nodiscard]] std::string_view name() const override { return "pick"; }
    void declare(PassPlan& plan) const override { plan.runsAlways(); }
    void run(PassContext& context) override;

    /// Counted from the top left.
    glm::ivec2 pixel{0};
    PickOptions options;
    std::optional<SurfacePoint> found;
};

/// Finds what is in a rectangle of pixels.
class SelectionPass final : public IPass {
public:
    [[nodiscard]] std::string_view name() const override { return "selection"; }
    void declare(PassPlan& plan) const override { plan.runsAlways(); }
    void run(PassContext& context) override;

    SelectionBox box;
    std::vector<Identity> found;
};

} // namespace sheaf
