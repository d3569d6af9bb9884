#include "gpu/gl/contexts/context.hpp"

#include "core/fork_count.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <cstdlib>

namespace sheaf::gl {

void claimDriver() {
    static const std::uint32_t forksAtStart = forkCount();
    if (forkCount() != forksAtStart)
        fail(ErrorCode::Device,
             "OpenGL does not survive a fork, and this process was forked after its parent had made a "
             "renderer; fork the workers before making any engine, or start them as new programs "
             "(in Python, with the \"spawn\" or \"forkserver\" method)");
}

std::span<const TierInfo> tiersToTry(const GlOptions& options) {
    static constexpr std::array<TierInfo, 3> tiers{
        {{GlTier::Gl45, "4.5", false, 4, 5}, {GlTier::Gl33, "3.3", false, 3, 3}, {GlTier::Es30, "es3.0", true, 3, 0}}};
    if (options.tier) return {std::ranges::find(tiers, *options.tier, &TierInfo::tier), 1};
    const char* forced = std::getenv("SHEAF_GL");
    if (!forced || !*forced) return tiers;
    const auto found = std::ranges::find(tiers, forced, &TierInfo::name);
    if (found == tiers.end())
        fail(ErrorCode::InvalidArgument, "SHEAF_GL is \"", forced, "\"; it must be one of: ", listNames(tiers));
    return {found, 1};
}

} // namespace sheaf::gl
