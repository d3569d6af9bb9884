#pragma once

#include <sheaf/batch/draw_list.hpp>
#include <sheaf/batch/edge_lines.hpp>
#include <sheaf/batch/instance.hpp>
#include <sheaf/core/log.hpp>
#include <sheaf/geometry/deformation.hpp>
#include <sheaf/gpu/renderer.hpp>
#include <sheaf/resource/geometry_object.hpp>

#include <memory>

namespace sheaf {

/// Choices that hold for everything a manager and its siblings draw.
struct BatchOptions {
    /// The most samples of anisotropic filtering. 0 means 8 on a GPU and 1 in software, where it is very slow.
    int anisotropy = 0;
    /// About how many bytes of new meshes and images go to the device in one frame. A new part appears when all of it
    /// is there. 0 is no limit.
    std::size_t uploadBudget = 0;
    WarningHandler onWarning = printWarning; ///< Hears of maps that a device cannot hold, and the like.
    /// Whether to take the ways that are faster on a driver that draws on the CPU. The picture is the same. Unset takes
    /// the environment variable `SHEAF_SOFTWARE_PATHS` (`0` or `1`), and else `Capabilities::software`.
    std::optional<bool> softwarePaths;
};

/// Where an image lies on the device, for a `sampler2DArray`.
struct ImageLayer {
    TextureId array;              ///< It has mipmaps, and other images of the same size and format.
    int layer = 0;                ///< In `array`.
    bool isTopRowFirst = false;   ///< Whether V points down, as in compressed blocks.
    bool isPremultiplied = false; ///< As a picture from `showInPlaceOf` is.
};

/// Draws many mesh parts in few calls.
///
/// Each part is filed under its effect, then technique, then material. That orders state changes but does not split
/// draws: all parts with the same technique, render state and textures go out as one multi-draw call, and equal ones
/// as instances. Changes to a mesh, material or image show in the next frame.
///
/// Use it on the renderer's thread, while the renderer lives. A `FrameRenderer` turns it into pictures.
class SHEAF_API MeshRenderManager {
public:
    /// `renderer` must outlive the manager.
    explicit MeshRenderManager(IRenderer& renderer, BatchOptions options = {});
    /// Moves; the source may then only be destroyed or assigned to.
    MeshRenderManager(MeshRenderManager&&) noexcept;
    /// Gives up what it held, and moves in the same way.
    MeshRenderManager& operator=(MeshRenderManager&&) noexcept;
    ~MeshRenderManager();

    /// An empty manager that shares this one's compiled programs, and its GPU copies of meshes and images.
    [[nodiscard]] MeshRenderManager createSibling() const;
    /// The device that it draws with.
    [[nodiscard]] IRenderer& renderer() const;

    /// Registers a part once, for any number of instances.
    [[nodiscard]] PartId addPart(const MeshPart& part);
    /// Removes its instances too. GPU copies go with their last user.
    void removePart(PartId part);

    /// Adds an instance of `part` that is drawn every frame until it is removed. A `world` that is not finite hides it.
    InstanceId addInstance(PartId part, const Transform& world, const InstanceOptions& options = {});
    /// Moves an instance.
    void setTransform(InstanceId instance, const Transform& world);
    /// Replaces all of an instance's options.
    void setOptions(InstanceId instance, const InstanceOptions& options);
    /// Its handle goes stale.
    void removeInstance(InstanceId instance);

    /// Joints and morph weights for any number of instances. Instances with different ones still batch.
    [[nodiscard]] DeformationId addDeformation();
    /// The values are copied.
    void setDeformation(DeformationId deformation, const Deformation& values);
    /// Its instances go back to their stored shape.
    void removeDeformation(DeformationId deformation);
    /// From now on, `history` holds where the instances are at this moment. `FrameRenderer` calls this after a frame.
    void markMotion(MotionHistory& history);

    /// Adds an instance that lasts until `endFrame`.
    void submit(PartId part, const Transform& world, const InstanceOptions& options = {});
    /// Drops the submitted instances. `FrameRenderer` calls this.
    void endFrame();

    /// Those that were added and not removed.
    [[nodiscard]] std::size_t partCount() const;
    /// Retained and submitted together.
    [[nodiscard]] std::size_t instanceCount() const;

    /// Whether the last frame left no upload, shader, level of detail or clusters to be finished.
    [[nodiscard]] bool isSettled() const;
    /// Finishes the uploads that are being spread over frames and the levels of detail of point clouds, and takes on
    /// the shaders that are being compiled.
    void finishUploads();
    /// Does that, and builds all levels of detail and clusters.
    void settle();

    /// Makes materials show the contents of `source`, an sRGB target of the image's size, in place of `image`'s pixels.
    void showInPlaceOf(const std::shared_ptr<Image>& image, TargetId source);
    /// For a pass of your own: the copy of `image` that materials show as a colour, uploaded now if there is none. It
    /// stays on the device while anyone else has the image, and in this place until the next cull.
    [[nodiscard]] ImageLayer layerOf(const std::shared_ptr<const Image>& image);

    /// Fills `list` with the instances that `viewpoint` may see, after taking in changes to resources.
    void cull(const Viewpoint& viewpoint, DrawList& list);
    /// Draws a list. The manager must not have changed since it was culled.
    void draw(DrawList& list, const DrawPass& pass);
    /// Draws the edges of a list's instances, as the share of each pixel that they cover. The target needs one channel
    /// that starts at 0, and no depth. `pass` must come from `PassContext::scenePass`.
    void drawEdges(DrawList& list, const DrawPass& pass, const EdgeLines& lines);

    /// Whether any part, in view or not, was in `queue` at the last cull.
    [[nodiscard]] bool hasParts(Queue queue) const;
    /// Whether any instance, in view or not, is outlined.
    [[nodiscard]] bool hasOutlined() const;

private:
    friend struct ManagerAccess;
    struct State;
    explicit MeshRenderManager(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

} // namespace sheaf
