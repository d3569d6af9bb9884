#pragma once

#include <sheaf/gpu/host_context.hpp>

#include <array>

namespace sheaf::gl {

/// An OpenGL context, whoever made it.
class Context {
public:
    virtual ~Context() = default;
    /// Cheap when it is current already.
    virtual void makeCurrent() = 0;
    /// Puts back the context that `makeCurrent` displaced. `isIdle` says that the device has no work left, so that
    /// letting go of it costs little.
    virtual void giveBack(bool /*isIdle*/) noexcept {}
    /// Whether other code uses it between our calls.
    [[nodiscard]] virtual bool isShared() const = 0;
    [[nodiscard]] virtual GetProcAddress::Function findFunction(const char* name) const = 0;
};

struct TierInfo {
    GlTier tier;
    std::string_view name;
    bool isEs;
    int major, minor;
};

/// Call before starting a driver. Throws in a process that was forked after that: the driver's threads are gone there,
/// and it would wait for them for ever.
void claimDriver();

/// The tier that the options or the environment ask for, or else all of them, best first.
[[nodiscard]] std::span<const TierInfo> tiersToTry(const GlOptions& options);

/// A function that the system's usual lookup leaves out, or null.
[[nodiscard]] GetProcAddress::Function findUnlistedFunction(const char* name);

[[nodiscard]] std::unique_ptr<IRenderer> createRenderer(std::unique_ptr<Context> context, GlTier tier,
                                                        const GlOptions& options);

} // namespace sheaf::gl
