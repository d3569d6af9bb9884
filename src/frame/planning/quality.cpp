#include <sheaf/frame/quality.hpp>

#include <sheaf/frame/render_settings.hpp>

namespace sheaf {
namespace {

constexpr int usualSamples = 32;

QualityChoices defaultsOf(Quality quality) {
    switch (quality) {
    case Quality::High:
        return {.antiAliasing = AntiAliasing::Temporal,
                .shadows = ShadowMethod::SoftMaps,
                .indirectLight = true,
                .reflections = true,
                .bounces = 6};
    case Quality::Best:
        return {.antiAliasing = AntiAliasing::Accumulated,
                .shadows = ShadowMethod::Traced,
                .indirectLight = true,
                .reflections = true,
                .refraction = true,
                .bounces = 8};
    case Quality::Fast: break;
    }
    return {.bounces = 6};
}

} // namespace

QualityChoices QualityChoices::of(const RenderSettings& settings) {
    QualityChoices choices = defaultsOf(settings.quality);
    if (settings.antiAliasing != AntiAliasing::ByQuality) choices.antiAliasing = settings.antiAliasing;
    choices.shadows = settings.shadows.method.value_or(choices.shadows);

    const Tracing& tracing = settings.tracing;
    const bool isLit = settings.shading == Shading::Lit;
    choices.indirectLight = isLit && tracing.indirectLight.value_or(choices.indirectLight);
    choices.reflections = isLit && tracing.reflections.value_or(choices.reflections);
    choices.refraction = isLit && tracing.refraction.value_or(choices.refraction);
    choices.bounces = tracing.bounces.value_or(choices.bounces);
    choices.samples = settings.refinement.samples.value_or(usualSamples);
    return choices;
}

} // namespace sheaf
