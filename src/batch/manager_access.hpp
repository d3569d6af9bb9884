#pragma once

#include <sheaf/batch/mesh_render_manager.hpp>

#include <functional>

namespace sheaf {

class RayScene;
struct MaterialTraits;

/// An instance that a cull has found. It is valid until the manager changes.
struct ListedInstance {
    /// With the material that the instance is drawn with.
    const MeshPart& part;
    const MaterialTraits& traits;
    const Transform& world;
    const Identity& identity;
    Deformation deformation;
    /// A centre and a radius around it as it is posed, in the mesh's coordinates.
    glm::vec4 sphere;
    /// The number that the device has for the mesh's first vertex.
    std::uint32_t firstVertex;
};
struct CapRequest;

/// What the layers above need of a manager, and its users do not.
struct ManagerAccess {
    /// A hint for loops over many instances: call it some turns ahead, and the instance will be in the cache.
    static void prefetch(const MeshRenderManager& manager, InstanceId instance);
    /// While this is on, a cull finds one instance of each batch, wherever it is, so that drawing compiles every
    /// shader.
    static void setWarmingUp(MeshRenderManager& manager, bool isOn);
    /// Has the driver start on the programs for a draw, and says whether that would not have to wait for them.
    static bool compile(MeshRenderManager& manager, DrawList& list, const DrawPass& pass);
    /// The same for the lit programs of recent frames, with `line` before their `lightDefines`.
    static bool compileWith(MeshRenderManager& manager, std::string_view line);
    /// Visits what the last cull into `list` found. The manager must not have changed since.
    static void forEachIn(const MeshRenderManager& manager, const DrawList& list,
                          const std::function<void(const ListedInstance&)>& visit);
    /// Stands for the manager however it is moved, and expires with it.
    [[nodiscard]] static std::weak_ptr<const void> identity(const MeshRenderManager& manager);

    /// Gives the solids that the planes cut their caps, as instances, until the next call. Call it before any cull.
    static void capSections(MeshRenderManager& manager, const CapRequest& request);

    /// What rays see of the instances in `camera.layers`, valid until the next call or the end of the frame. Call it
    /// after the frame's cull and between passes, since it may draw; draw lists stay valid. Unless the camera waits for
    /// shaders or the manager has just been settled, a large mesh is left out until its hierarchy has been built in the
    /// background. `time` is what effects get, and `textureSize` the most texels along a side of a material's values.
    [[nodiscard]] static RayScene& rays(MeshRenderManager& manager, const Viewpoint& camera, float time,
                                        int textureSize);
    /// Whether `NativeRays` is faster here than a shader.
    [[nodiscard]] static bool tracesNatively(const MeshRenderManager& manager);
    /// Differs whenever an instance, pose, mesh, material or image differs from what it was at the last call. It costs
    /// in proportion to what was changed. It takes in changed resources, as a cull does.
    [[nodiscard]] static std::uint64_t revision(const MeshRenderManager& manager);
    /// Whether the last frame may have shown only a sample of a point cloud.
    [[nodiscard]] static bool awaitsClouds(const MeshRenderManager& manager);
    /// How often `settle` has been called.
    [[nodiscard]] static std::uint64_t settleCount(const MeshRenderManager& manager);
};

} // namespace sheaf
