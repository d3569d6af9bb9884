#pragma once

#include <sheaf/batch/mesh_render_manager.hpp>
#include <sheaf/frame/frame.hpp>
#include <sheaf/frame/frustum.hpp>

#include <tuple>

namespace sheaf {

/// All that decides the light of a picture, to tell whether a frame shows the same as the one before.
class PictureKey {
public:
    /// Takes on a frame, and says whether it differs from the last. It allocates nothing once it is warm.
    bool update(MeshRenderManager& manager, const Frame& frame, const RenderSettings& settings);

private:
    /// What can be compared by its value.
    using Values =
        std::tuple<std::uint64_t, std::uint64_t, Frustum, std::uint32_t, QualityChoices, DepthOfField, Background, Fog,
                   glm::ivec3, Shading, glm::bvec2, ShadowSettings, PointCloudSettings, SectionCaps, glm::vec4>;

    /// A `PlacedDrawable` at one of its revisions, which does not keep the drawable alive.
    struct DrawableStamp {
        std::weak_ptr<const Drawable> drawable;
        std::tuple<std::uint64_t, Transform, glm::vec4, std::uint32_t> values;
    };

    /// Takes on the drawables that are part of the light, and says whether they are the same as before.
    bool keepsDrawables(std::span<const PlacedDrawable> drawables);

    std::optional<Values> values_;
    /// Without its image, which this must not keep alive.
    Environment environment_;
    std::shared_ptr<class ImageWatch> map_;
    std::vector<PlacedLight> lights_;
    std::vector<DrawableStamp> drawables_;
    std::vector<SectionPlane> sections_;
    /// Only compared, never called.
    std::vector<const IPass*> passes_;
};

} // namespace sheaf
