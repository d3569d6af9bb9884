#pragma once

#include "frame/lighting/light_blocks.hpp"

#include <sheaf/frame/pass.hpp>

#include <deque>

namespace sheaf {

/// Stores the colours of glass in the atlas.
constexpr std::string_view glassTintShader = "sheaf/screen/glass_tint.frag";

/// One depth texture, tiled with what each light sees. A tile is drawn again only when something in it has changed.
class ShadowAtlas {
public:
    /// What a light sees in one direction.
    struct View {
        Frustum frustum;
        DrawList casters;
        /// The depth of what is solid.
        Rectangle tile;
        /// Half as wide, and only if `hasGlass`: the depth of the nearest glass, and the colour that gets through all.
        Rectangle glassDepth, glassTint;

        [[nodiscard]] bool hasGlass() const { return casters.summary().has(Queue::Transmissive); }
        /// As `ShadowTile.glass` in sheaf/lighting/shadow_atlas.glsl.
        [[nodiscard]] glm::vec4 glassCorners() const {
            return hasGlass() ? glm::vec4(glassDepth.x, glassDepth.y, glassTint.x, glassTint.y) : glm::vec4(-1);
        }
    };

    void clear() { used_ = 0; }
    /// Culls the casters inside `frustum` into the view that `keep` would add next, and returns what it found.
    const DrawList::Summary& probe(const FrameFacts& context, const Frustum& frustum);
    /// Adds the last probe as a view. `size` is a power of two.
    void keep(const Frustum& frustum, int size);
    /// Gives the views their tiles, and draws those that need it.
    void draw(PassContext& context);

    /// The atlas, for a `sampler2D`.
    [[nodiscard]] SampledTexture values() const { return texture_; }
    /// The same for a `sampler2DShadow`.
    [[nodiscard]] SampledTexture comparisons() const { return {texture_.texture, comparing_}; }
    [[nodiscard]] glm::ivec2 texels() const { return texture_.shape.size; }
    [[nodiscard]] const View& view(std::size_t index) const { return slots_[index].view; }
    [[nodiscard]] std::size_t size() const { return used_; }

private:
    /// What a view's texels were drawn from.
    struct Contents {
        Frustum frustum;
        Rectangle tile;
        glm::vec4 glassCorners;
        std::uint64_t fingerprint;

        friend bool operator==(const Contents&, const Contents&) = default;
    };
    struct Slot {
        View view;
        std::optional<Contents> drawn;
    };

    /// Returns the size that the tiles need.
    glm::ivec2 placeTiles();
    void resize(IRenderer& renderer, const glm::ivec2& size);
    void drawSolids(PassContext& context, View& view) const;
    /// `tints` has room for the view's colours.
    /// Returns false if it must be drawn again, since a shader was not done.
    bool drawGlass(PassContext& context, View& view, const PassTexture& tints);

    std::deque<Slot> slots_;
    std::size_t used_ = 0;
    int largestTile_ = 0;
    Owned<TextureId> owner_;
    PassTexture texture_;
    SamplerId comparing_;
    std::vector<SectionPlane> sectionPlanes_;
    std::shared_ptr<const Shader> glassShader_;
};

/// For culling the casters in a view that is not the camera's.
[[nodiscard]] Viewpoint casterViewpoint(const FrameFacts& facts, const Frustum& frustum);
/// Draws depths as seen through `frustum`, into what the context has begun.
[[nodiscard]] DrawPass depthPassThrough(const PassContext& context, const Frustum& frustum);

} // namespace sheaf
