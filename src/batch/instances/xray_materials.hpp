#pragma once

#include "batch/storage/shared_cache.hpp"

#include <sheaf/resource/material.hpp>

namespace sheaf {

/// The materials that draw x-rayed instances: for each of the user's, a copy that blends and follows its changes.
class XrayMaterials {
public:
    /// It is the same one for as long as anything holds it, which may be longer than this lives. Null is plain white.
    [[nodiscard]] std::shared_ptr<Material> shellOf(const std::shared_ptr<const Material>& source);

private:
    class Shell;
    using Shells = SharedCache<const Material*, Shell>;

    std::shared_ptr<Shells> shells_;
};

} // namespace sheaf
