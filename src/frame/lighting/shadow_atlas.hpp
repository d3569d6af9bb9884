#pragma once

#include "frame/lighting/light_blocks.hpp"

#include <sheaf/frame/pass.hpp>

#include <deque>

namespace sheaf {

/// One depth texture, tiled with what each light sees. A tile is drawn again only when something in it has changed.
class ShadowAtlas {
public:
    /// What one tile shows.
    struct View {
        Frustum frustum;
        Rectangle tile;
        DrawList casters;
    };

    void clear();
    /// Culls the casters inside `frustum` into the view that `keep` would add next, and returns what it found.
    const DrawList::Summary& probe(const FrameFacts& context, const Frustum& frustum);
    /// Adds the last probe as a view. `size` is a power of two, and no larger than that of any earlier view.
    const View& keep(const Frustum& frustum, int size);
    /// Draws the tiles that need it, and returns the atlas with a sampler that compares depths.
    PassTexture draw(PassContext& context);

    [[nodiscard]] const View& view(std::size_t index) const { return slots_[index].view; }
    [[nodiscard]] std::size_t size() const { return used_; }

private:
    /// What a tile's texels were drawn from.
    struct Contents {
        Frustum frustum;
        Rectangle tile;
        std::uint64_t fingerprint;

        friend bool operator==(const Contents&, const Contents&) = default;
    };
    struct Slot {
        View view;
        std::optional<Contents> drawn;
    };

    std::deque<Slot> slots_;
    std::size_t used_ = 0;
    std::uint64_t usedTexels_ = 0;
    Owned<TextureId> owner_;
    PassTexture texture_;
    std::vector<SectionPlane> sectionPlanes_;
};

} // namespace sheaf
