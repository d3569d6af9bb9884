#include "frame/passes/overview.hpp"

namespace sheaf {
namespace {

struct OverviewCopy {
    Owned<TextureId> owner;
    PassTexture texture;
};

} // namespace

void keepForTiles(PassContext& context, const PassTexture& texture) {
    if (context.whole.overview != WholePicture::Overview::IsDrawnNow) return;
    auto& copy = context.viewState<OverviewCopy>();
    const TextureShape shape{texture.shape.format, texture.shape.size};
    if (copy.texture.shape != shape) {
        copy.owner = context.renderer.createTexture({shape.size.x, shape.size.y, shape.format});
        copy.texture = {{copy.owner, texture.sampler}, shape};
    }
    context.copy(texture, copy.texture);
}

std::optional<PassTexture> keptFromOverview(const PassContext& context) {
    if (context.whole.overview != WholePicture::Overview::WasDrawn) return std::nullopt;
    const auto& copy = context.viewState<OverviewCopy>();
    return copy.owner.empty() ? std::nullopt : std::optional(copy.texture);
}

} // namespace sheaf
