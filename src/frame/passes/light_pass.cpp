#include "frame/lighting/shadow_maps.hpp"
#include "frame/passes/builtin_pass.hpp"

#include <sheaf/gpu/uniform_block.hpp>

#include <cmath>

namespace sheaf {
namespace {

/// Under this many lux, a white surface stays within one 8-bit step of black.
constexpr double faintestLight = 1e-3;

double strength(const Light& light) {
    return double{light.intensity} * std::max({light.color.r, light.color.g, light.color.b});
}

double reachOf(const Light& light, float exposure) {
    return light.range > 0 ? light.range : std::sqrt(strength(light) * std::max(exposure, 1.f) / faintestLight);
}

LocalLight asFarPointLight(PlacedLight sun, std::size_t number, const Frustum& camera) {
    const double distance = 1e4 * *camera.farPlane;
    sun.position = camera.position - glm::dvec3(glm::normalize(sun.direction)) * distance;
    sun.light = {LightType::Point, sun.light.color, static_cast<float>(sun.light.intensity * distance * distance)};
    sun.light.castShadow = false;
    return {sun, number, 10 * distance};
}

bool touches(const Viewpoint& view, const glm::dvec3& center, double radius) {
    const glm::dvec4 point(center - view.origin, 1);
    return std::ranges::all_of(view.planes,
                               [&](const glm::vec4& plane) { return glm::dot(glm::dvec4(plane), point) >= -radius; });
}

} // namespace

/// Gets the lights ready for sheaf/lighting/lights.glsl, shadows included. The macros depend on the lights given and
/// not on those in view, so that moving the camera compiles nothing.
class LightPass final : public IPass {
public:
    [[nodiscard]] std::string_view name() const override { return "lights and shadows"; }

    void declare(PassPlan& plan) const override {
        if (!plan.frame.lights.empty()) plan.feedsShading();
    }

    void run(PassContext& context) override {
        sortLights(context);
        LightUniforms uniforms;
        for (std::size_t i = 0; i < suns_.size(); ++i) {
            uniforms.sunDirections[i] = {-glm::normalize(suns_[i].direction), sunNumbers_[i]};
            uniforms.sunColors[i] = {suns_[i].light.color * suns_[i].light.intensity, 0};
        }

        const ShadowAtlas* atlas = nullptr;
        if (shadowedSuns_ > 0 || hasLocalShadows_) {
            auto& shadows = context.viewState<ShadowMaps>();
            const std::span<LocalLight> casting = hasLocalShadows_ ? locals_ : std::span<LocalLight>();
            context.feedShading(
                {"shadowAtlas", shadows.draw(context, std::span(suns_).first(shadowedSuns_), casting, uniforms)});
            atlas = &shadows.atlas();
        }
        if (hasLocals_) {
            auto& grid = context.viewState<std::optional<LightGrid>>();
            if (!grid) grid.emplace(context.renderer);
            context.feedShading({"lightTable", grid->build(context.camera, locals_, atlas, uniforms)});
        }
        auto& block = context.viewState<UniformBlock<LightUniforms>>();
        context.feedShading({LightUniforms::blockName, block.send(context.renderer, uniforms)});

        if (!suns_.empty()) context.defineForShading("SUNS", suns_.size());
        if (shadowedSuns_ > 0) context.defineForShading("SHADOWED_SUNS", shadowedSuns_);
        if (hasLocals_) context.defineForShading("LOCAL_LIGHTS");
        if (hasLocalShadows_) context.defineForShading("LOCAL_SHADOWS");
    }

private:
    /// Fills the members below from the frame's lights.
    void sortLights(const FrameFacts& facts) {
        const ShadowSettings& shadows = facts.settings.shadows;
        const Viewpoint view = facts.camera.viewpoint(facts.camera.position);
        suns_.clear();
        sunNumbers_.clear();
        locals_.clear();
        shadowedSuns_ = 0;
        hasLocals_ = hasLocalShadows_ = false;
        const bool drawsMaps = shadows.enabled && facts.choices.shadows != ShadowMethod::Traced;
        for (std::size_t number = 0; number < facts.frame.lights.size(); ++number) {
            const PlacedLight& placed = facts.frame.lights[number];
            const bool castsShadow = drawsMaps && placed.light.castShadow;
            if (placed.light.type != LightType::Directional) {
                hasLocals_ = true;
                hasLocalShadows_ = hasLocalShadows_ || (castsShadow && shadows.maxLocalLights > 0);
                const double reach = reachOf(placed.light, facts.settings.exposure);
                if (strength(placed.light) > 0 && touches(view, placed.position, reach))
                    locals_.push_back({placed, number, reach});
            } else if (castsShadow && shadowedSuns_ < maxShadowedSuns) {
                suns_.insert(suns_.begin() + static_cast<std::ptrdiff_t>(shadowedSuns_), placed);
                sunNumbers_.insert(sunNumbers_.begin() + static_cast<std::ptrdiff_t>(shadowedSuns_), number);
                ++shadowedSuns_;
            } else {
                suns_.push_back(placed);
                sunNumbers_.push_back(number);
            }
        }
        for (; suns_.size() > maxUniformSuns; suns_.pop_back()) {
            locals_.push_back(asFarPointLight(suns_.back(), sunNumbers_[suns_.size() - 1], facts.camera));
            hasLocals_ = true;
        }
    }

    /// Those that cast shadows come first.
    std::vector<PlacedLight> suns_;
    std::vector<std::size_t> sunNumbers_;
    std::size_t shadowedSuns_ = 0;
    /// The point and spot lights that reach into the view, and whether there are any, in view or not.
    std::vector<LocalLight> locals_;
    bool hasLocals_ = false, hasLocalShadows_ = false;
};

template std::shared_ptr<IPass> makePass<LightPass>();

} // namespace sheaf
