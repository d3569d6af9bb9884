#include "core/text.hpp"
#include "gpu/gl/contexts/context.hpp"

#include <glad/gl.h>

namespace sheaf {
namespace {

class HostContext final : public gl::Context {
public:
    explicit HostContext(GetProcAddress getProcAddress) : getProcAddress_(std::move(getProcAddress)) {}

    void makeCurrent() override {}
    [[nodiscard]] bool isShared() const override { return true; }
    [[nodiscard]] GetProcAddress::Function findFunction(const char* name) const override {
        const GetProcAddress::Function found = getProcAddress_(name);
        return found ? found : gl::findUnlistedFunction(name);
    }

private:
    GetProcAddress getProcAddress_;
};

} // namespace

std::unique_ptr<IRenderer> createHostRenderer(const GetProcAddress& getProcAddress, const GlOptions& options) {
    gl::claimDriver();
    auto context = std::make_unique<HostContext>(getProcAddress);
    const auto getString = reinterpret_cast<PFNGLGETSTRINGPROC>(context->findFunction("glGetString"));
    const auto* text = getString ? reinterpret_cast<const char*>(getString(GL_VERSION)) : nullptr;
    if (!text) fail(ErrorCode::Device, "no OpenGL context is current on this thread");

    // Such as "4.1 Metal" or "OpenGL ES 3.2 Mesa".
    const std::string_view version = text;
    const bool isEs = version.starts_with("OpenGL ES");
    const std::size_t dot = version.find('.');
    const std::span<const gl::TierInfo> tiers = gl::tiersToTry(options);
    for (const gl::TierInfo& tier : tiers)
        if (tier.isEs == isEs && dot > 0 && dot < version.size() - 1 &&
            std::pair(version[dot - 1] - '0', version[dot + 1] - '0') >= std::pair(tier.major, tier.minor))
            return gl::createRenderer(std::move(context), tier.tier, options);
    fail(ErrorCode::Unsupported, "the current context is \"", version,
         "\", which is too old or of the wrong kind for: ", listNames(tiers));
}

} // namespace sheaf
