#pragma once

#include "core/text.hpp"

#include <sheaf/core/math.hpp>

#include <cmath>
#include <optional>

namespace sheaf {

/// Scenes, managers and settings all take such colours, and refuse the same ones.
inline void checkOutlineColor(const std::optional<glm::vec3>& color) {
    for (int channel = 0; color && channel < 3; ++channel)
        if (!std::isfinite((*color)[channel]) || (*color)[channel] < 0)
            fail(ErrorCode::InvalidArgument, "an outline's colour must be finite and not negative");
}

} // namespace sheaf
