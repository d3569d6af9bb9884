#include "frame/views/picture_key.hpp"

#include "batch/manager_access.hpp"

#include <algorithm>
#include <atomic>

namespace sheaf {

/// Knows whether an image is still the same, without keeping it alive.
class ImageWatch final : private IChangeListener {
public:
    explicit ImageWatch(const std::shared_ptr<const Image>& image) : image_(image) { image->addListener(*this); }
    ImageWatch(const ImageWatch&) = delete;
    ImageWatch& operator=(const ImageWatch&) = delete;
    ~ImageWatch() {
        if (const std::shared_ptr<const Image> image = image_.lock()) image->removeListener(*this);
    }

    [[nodiscard]] bool isStill(const std::shared_ptr<const Image>& image) const {
        return !hasChanged_ && image && image_.lock() == image;
    }

private:
    void resourceChanged(const IResource& /*resource*/) override { hasChanged_ = true; }

    std::weak_ptr<const Image> image_;
    std::atomic<bool> hasChanged_ = false;
};

bool PictureKey::keepsDrawables(std::span<const PlacedDrawable> drawables) {
    bool areSame = true;
    std::size_t count = 0;
    for (const auto& [drawable, transform, tint, layers] : drawables) {
        if (!drawable->isPartOfLight()) continue;
        if (count == drawables_.size()) drawables_.emplace_back();
        DrawableStamp& stamp = drawables_[count++];
        const std::tuple values(drawable->revision(), transform, tint, layers);
        if (stamp.drawable.lock() != drawable || stamp.values != values) areSame = false;
        stamp = {drawable, values};
    }
    if (count != drawables_.size()) areSame = false;
    drawables_.resize(count);
    return areSame;
}

bool PictureKey::update(MeshRenderManager& manager, const Frame& frame, const RenderSettings& settings) {
    const AmbientOcclusion& occlusion = settings.ambientOcclusion;
    const Values values{ManagerAccess::revision(manager),
                        manager.renderer().globalChanges(),
                        Frustum::of(frame.view, settings),
                        frame.view.layers,
                        QualityChoices::of(settings),
                        settings.depthOfField,
                        settings.background,
                        settings.fog,
                        {settings.width, settings.height, settings.supersampling},
                        settings.shading,
                        {settings.wireframe, settings.blendsByPixel},
                        settings.shadows,
                        settings.pointClouds,
                        settings.sectionCaps,
                        {settings.time, settings.pixelRatio, occlusion.strength, occlusion.radius}};
    Environment environment = settings.environment;
    const std::shared_ptr<const Image> map = std::exchange(environment.map, nullptr);

    const bool hasSameMap = map_ ? map_->isStill(map) : !map;
    if (!hasSameMap) map_ = map ? std::make_shared<ImageWatch>(map) : nullptr;

    const auto addressOf = [](const CustomPass& custom) -> const IPass* { return custom.pass.get(); };
    const bool hasSamePasses = std::ranges::equal(settings.customPasses, passes_, {}, addressOf);
    passes_.resize(settings.customPasses.size());
    std::ranges::transform(settings.customPasses, passes_.begin(), addressOf);

    const bool hasSameDrawables = keepsDrawables(frame.drawables);

    const bool isSame = values == values_ && hasSameDrawables && environment == environment_ && hasSameMap &&
                        hasSamePasses && std::ranges::equal(frame.lights, lights_) &&
                        settings.sectionPlanes == sections_;
    values_ = values;
    environment_ = environment;
    lights_.assign(frame.lights.begin(), frame.lights.end());
    sections_ = settings.sectionPlanes;
    return !isSame;
}

} // namespace sheaf
