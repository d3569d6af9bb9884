#pragma once

#include <sheaf/core/log.hpp>

#include <optional>

namespace sheaf {

/// A level of OpenGL that the back end can work at. The lower two have multi-draw only through extensions.
enum class GlTier { Gl45, Gl33, Es30 };

/// Choices for the OpenGL back end.
struct GlOptions {
    /// Unset takes the environment variable `SHEAF_GL` (`4.5`, `3.3` or `es3.0`), and else the best that works.
    std::optional<GlTier> tier;
    /// Uses only what every device of the tier has, to try on a strong device what a weak one will show.
    bool guaranteedLimitsOnly = false;
    /// If set, the driver checks every call and reports misuse here. That is slower. Without `KHR_debug`, as on
    /// macOS and the web, only the error's code is known.
    WarningHandler onDriverError;
    /// Hears of a GPU that did not start, when software takes its place. Unset prints it, or in an `Engine` goes where
    /// its other warnings do.
    WarningHandler onWarning;
};

} // namespace sheaf
