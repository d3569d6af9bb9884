#pragma once

#include "core/text.hpp"

#include <sheaf/core/math.hpp>

#include <optional>

namespace sheaf {

/// Scenes, managers and settings all take such colours, and refuse the same ones.
inline void checkOutlineColor(const std::optional<glm::vec3>& color) {
    for (int channel = 0; color && channel < 3; ++channel)
        if (!((*color)[channel] >= 0 && (*color)[channel] <= 1))
            fail(ErrorCode::InvalidArgument, "each channel of an outline's colour must be from 0 to 1");
}

} // namespace sheaf
