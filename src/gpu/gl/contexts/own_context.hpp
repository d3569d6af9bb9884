#pragma once

#include "gpu/gl/contexts/context.hpp"

#include <sheaf/gpu/headless.hpp>

// What each system's way of rendering with no display provides.
namespace sheaf::gl {

/// A context that Sheaf has made. It steps aside for any that the application has current.
class OwnContext : public Context {
public:
    OwnContext() = default;
    OwnContext(const OwnContext&) = delete;
    OwnContext& operator=(const OwnContext&) = delete;

    void makeCurrent() final;
    void giveBack(bool isIdle) noexcept override;
    [[nodiscard]] bool isShared() const final { return false; }

protected:
    /// Makes a context current again, as it was.
    using Restorer = std::function<void()>;

    /// The system's name for this context, and for the one that is current or else 0.
    [[nodiscard]] virtual std::uintptr_t handle() const = 0;
    [[nodiscard]] virtual std::uintptr_t currentHandle() const = 0;
    [[nodiscard]] virtual Restorer noteCurrent() const = 0;
    /// Throws if it cannot be had.
    virtual void bind() = 0;
    /// Leaves the thread with no context.
    virtual void unbind() const = 0;
    /// Leaves it current nowhere. The destructor of each kind must call this.
    void letGo();

    Restorer displaced_;
};

struct HeadlessDevice {
    /// Unset if only a context of the device can tell.
    std::optional<DeviceInfo> info;
    /// Throws if the device has no such context.
    std::function<std::unique_ptr<Context>(const TierInfo& tier, bool debug)> open;
};

/// GPUs first. It is empty only in a build that cannot render with no display.
[[nodiscard]] std::vector<HeadlessDevice> findHeadlessDevices();
/// What a user can do if no device works.
[[nodiscard]] std::string_view headlessAdvice();

/// A renderer on the first of them that is a GPU and works, or else in software. It warns if a GPU has failed.
[[nodiscard]] std::unique_ptr<IRenderer> startBestDevice(std::span<const HeadlessDevice> devices,
                                                         const GlOptions& options);

} // namespace sheaf::gl
