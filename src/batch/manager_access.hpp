#pragma once

#include <sheaf/batch/mesh_render_manager.hpp>

namespace sheaf {

/// What the layers above need of a manager, and its users do not.
struct ManagerAccess {
    /// A hint for loops over many instances: call it some turns ahead, and the instance will be in the cache.
    static void prefetch(const MeshRenderManager& manager, InstanceId instance);
    /// While this is on, a cull finds one instance of each batch, wherever it is, so that drawing compiles every
    /// shader.
    static void setWarmingUp(MeshRenderManager& manager, bool isOn);
    /// Stands for the manager however it is moved, and expires with it.
    [[nodiscard]] static std::weak_ptr<const void> identity(const MeshRenderManager& manager);
};

} // namespace sheaf
