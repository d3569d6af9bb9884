#pragma once

#include "frame/passes/builtin_pass.hpp"
#include "frame/planning/defines.hpp"

namespace sheaf {

/// Draws the blended parts that the camera sees, so that the picture does not depend on the order of their triangles.
///
/// Lit shaders are the cost, so they run once. Cheap draws that need only alpha do the rest:
///
///     solid texels -> sums -> peel three layers -> pack -> shade, weighted by what is in front -> apply -> glows
///
/// Shading adds up a pixel's colours, each times the share of it that is seen. That share is exact for the three layers
/// that were peeled, and for one more; any further ones are averaged with the fourth. Applying then blends every
/// fragment into the picture, with the pixel's mean colour and its own alpha. Since the colour is the same for all,
/// their order does not matter, and each sample of a multisampled picture gets exactly its own opacity.
class LayerBlender {
public:
    /// `attachments` has the picture and its depth. Parts with a draw order, or with no depth test, go as they are
    /// sorted.
    void draw(PassContext& context, const Attachments& attachments, const PartFilter& filter);

private:
    /// What the program that needs only alpha does with it.
    enum class Step { FindSolids, SumAll, PeelFirst, PeelNext, Apply };

    void drawLayers(PassContext& context, const Attachments& picture, const PartFilter& filter);
    /// Gives later draws the record of each pixel's layers.
    void findLayers(PassContext& context, const PassTexture& depth, const PartFilter& filter);
    /// `source` is what the step reads, or any texture that it does not draw into.
    [[nodiscard]] DrawPass stepPass(PassContext& context, Step step, const PassTexture& source,
                                    const PartFilter& filter);
    /// Each fragment is weighted by the share of it that is seen.
    void drawWeighted(PassContext& context, const PartFilter& filter, BlendMode blend);

    Defines defines_;
};

} // namespace sheaf
