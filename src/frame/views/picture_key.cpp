#include "frame/views/picture_key.hpp"

#include "batch/manager_access.hpp"

namespace sheaf {

bool PictureKey::update(MeshRenderManager& manager, const Frame& frame, const RenderSettings& settings) {
    const AmbientOcclusion& occlusion = settings.ambientOcclusion;
    const Values values{ManagerAccess::revision(manager),
                        Frustum::of(frame.view, settings),
                        frame.view.layers,
                        QualityChoices::of(settings),
                        settings.depthOfField,
                        settings.background,
                        settings.fog,
                        {settings.width, settings.height, settings.supersampling},
                        settings.shading,
                        settings.wireframe,
                        settings.shadows.enabled,
                        {settings.time, settings.pixelRatio, occlusion.strength, occlusion.radius}};
    Environment environment = settings.environment;
    const std::shared_ptr<const Image> map = std::exchange(environment.map, nullptr);

    const bool isSame = values == values_ && environment == environment_ && map == map_.lock() &&
                        std::ranges::equal(frame.lights, lights_) && settings.sectionPlanes == sections_;
    values_ = values;
    environment_ = environment;
    map_ = map;
    lights_.assign(frame.lights.begin(), frame.lights.end());
    sections_ = settings.sectionPlanes;
    return !isSame;
}

} // namespace sheaf
