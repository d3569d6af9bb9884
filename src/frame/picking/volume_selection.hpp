#pragma once

#include <sheaf/frame/pass.hpp>

#include <set>
#include <tuple>

namespace sheaf {

/// Orders identities by id, label and part.
struct IdentityOrder {
    bool operator()(const Identity& a, const Identity& b) const {
        return std::tie(a.id, a.label, a.part) < std::tie(b.id, b.label, b.part);
    }
};
using IdentitySet = std::set<Identity, IdentityOrder>;

// These go by triangles, lines and points, hidden or not, less what the section planes cut away. `volume` is a part of
// the camera's view, and `list` is theirs to cull into.

/// The instances of which anything lies in the volume.
[[nodiscard]] IdentitySet selectTouching(const FrameFacts& facts, const Frustum& volume, DrawList& list);
/// Those of which nothing lies outside it, nor of any other with the same id and label.
[[nodiscard]] IdentitySet selectInside(const FrameFacts& facts, const Frustum& volume, DrawList& list);

} // namespace sheaf
