#include "frame/screen_effects.hpp"

namespace sheaf {

SampledTexture drawBloom(const FrameContext& context, const RenderSurface& scene) {
    // The pyramid ends at a fixed size, so the glow covers the same share of any picture.
    constexpr int smallestSide = 16;
    std::array<const RenderSurface*, 16> levels{&scene};
    std::size_t last = 0;
    for (glm::ivec2 size = context.size; last == 0 || std::min(size.x, size.y) >= smallestSide; ++last) {
        size = (size + 1) / 2;
        levels[last + 1] = &context.surfaces.take({size, scene.shape().color});
        context.screen.fill(*levels[last + 1], {"bloom.frag"}, {{"source", levels[last]->color()}});
    }
    for (; last > 1; --last)
        context.screen.fill(*levels[last - 1], {"bloom.frag", "#define UPWARDS\n"},
                            {{"source", levels[last]->color()}, {"weight", 0.7}}, BlendMode::Alpha);
    return levels[1]->color();
}

} // namespace sheaf
