#pragma once

#include <sheaf/frame/pass.hpp>

namespace sheaf {

/// Sheaf's own passes in their order, with those of a user in between.
class PassList {
public:
    PassList();

    /// The passes of a frame with these settings. The list holds them until `clear`.
    [[nodiscard]] std::span<const std::shared_ptr<IPass>> arrange(const RenderSettings& settings);
    void clear() { arranged_.clear(); }

private:
    /// By their place in the order, and null at each `PassPoint`.
    std::vector<std::shared_ptr<IPass>> builtin_;
    std::vector<std::shared_ptr<IPass>> arranged_;
};

} // namespace sheaf
