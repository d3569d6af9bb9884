#pragma once

#include <sheaf/gpu/headless.hpp>

#include <memory>

namespace sheaf::gl {

/// An OpenGL context, whoever made it.
class Context {
public:
    using Function = void (*)();

    virtual ~Context() = default;
    /// Cheap when it is current already.
    virtual void makeCurrent() = 0;
    [[nodiscard]] virtual Function findFunction(const char* name) const = 0;
};

[[nodiscard]] std::unique_ptr<IRenderer> createRenderer(std::unique_ptr<Context> context, GlTier tier,
                                                        WarningHandler onDriverError);

} // namespace sheaf::gl
