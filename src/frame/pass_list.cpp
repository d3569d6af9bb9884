#include "frame/pass_list.hpp"

#include <variant>

namespace sheaf {

/// Each pass's own file instantiates this.
template <class Pass>
std::shared_ptr<IPass> makePass();

using PassMaker = std::shared_ptr<IPass> (*)();

/// The order of a frame. To add a pass, put its file in frame/passes and a line here.
constexpr std::variant<PassMaker, PassPoint> frameOrder[] = {
    makePass<class HostDepthPass>,
    makePass<class Prepass>,
    makePass<class LightPass>,
    makePass<class EnvironmentPass>,
    makePass<class DecalPass>,
    makePass<class AmbientOcclusionPass>,
    makePass<class SolidTracingPass>,
    PassPoint::BeforeScene,
    makePass<class ExactColorsPass>,
    makePass<class OpaquePass>,
    makePass<class SkyPass>,
    PassPoint::AfterOpaque,
    makePass<class UnderlayPass>,
    makePass<class MarkPass>,
    makePass<class EffectDepthsPass>,
    makePass<class FarTrailPass>,
    makePass<class FarParticlePass>,
    makePass<class RefractionPass>,
    makePass<class GlassTracingPass>,
    makePass<class GlassPass>,
    makePass<class BlendedTracingPass>,
    makePass<class SeeThroughPass>,
    makePass<class NearTrailPass>,
    makePass<class NearParticlePass>,
    PassPoint::AfterScene,
    makePass<class AveragePass>,
    makePass<class ExposurePass>,
    makePass<class ResolvePass>,
    makePass<class TemporalPass>,
    makePass<class MotionBlurPass>,
    makePass<class FullScreenPasses>,
    PassPoint::BeforeToneMapping,
    makePass<class BloomPass>,
    makePass<class ToneMapPass>,
    makePass<class GridPass>,
    makePass<class EdgePass>,
    makePass<class OutlinePass>,
    makePass<class HostBackgroundPass>,
    PassPoint::AfterToneMapping,
    makePass<class FxaaPass>,
    makePass<class DownsamplePass>,
    makePass<class LabelPass>,
    makePass<class OverlayPass>,
    makePass<class DepthForHostPass>,
    makePass<class DataPass>,
};

PassList::PassList() {
    for (const auto& entry : frameOrder) {
        const PassMaker* make = std::get_if<PassMaker>(&entry);
        builtin_.push_back(make ? (*make)() : nullptr);
    }
}

std::span<const std::shared_ptr<IPass>> PassList::arrange(const RenderSettings& settings) {
    arranged_.clear();
    for (std::size_t i = 0; i < builtin_.size(); ++i) {
        if (builtin_[i]) {
            arranged_.push_back(builtin_[i]);
            continue;
        }
        for (const CustomPass& custom : settings.customPasses)
            if (custom.point == std::get<PassPoint>(frameOrder[i])) arranged_.push_back(custom.pass);
    }
    return arranged_;
}

} // namespace sheaf
