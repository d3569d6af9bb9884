#pragma once

#include <sheaf/resource/geometry_object.hpp>

namespace sheaf {

/// Coloured lines for showing what a program is doing. Add `part()` to a scene or a manager once, and after that
/// `add` lines and `show` them as often as you like.
class SHEAF_API DebugLines {
public:
    /// `width` is in pixels.
    explicit DebugLines(float width = 1);

    /// Add it to a scene or a manager once.
    [[nodiscard]] const MeshPart& part() const { return part_; }

    /// One line, in a linear colour.
    void add(const glm::vec3& from, const glm::vec3& to, const glm::vec3& color = glm::vec3(1));
    /// The twelve edges of a box.
    void add(const Bounds& bounds, const glm::vec3& color = glm::vec3(1));
    /// Replaces the lines that are drawn with those added since the last call.
    void show();

private:
    MeshPart part_;
    MeshData pending_;
};

/// A floor that is invisible but for the shadows that lights and the environment cast on it, sized for a product that
/// fills `bounds`. Place it at `shadowCatcherPlace(bounds)`.
[[nodiscard]] SHEAF_API MeshPart makeShadowCatcher(const Bounds& bounds);
/// Just under the middle of `bounds`.
[[nodiscard]] SHEAF_API Transform shadowCatcherPlace(const Bounds& bounds);

} // namespace sheaf
