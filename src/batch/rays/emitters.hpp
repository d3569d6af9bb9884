#pragma once

#include "batch/rays/look.hpp"
#include "batch/rays/shape.hpp"

namespace sheaf::rays {

/// How much each triangle of a shape glows with a look, in the table.
class Glow {
public:
    /// Both must have been written.
    Glow(RayTable& table, std::shared_ptr<const Shape> shape, std::shared_ptr<const Look> look);

    [[nodiscard]] int firstShare() const { return block_.first(); }
    /// Radiance times area, in the mesh's units, when its triangles are turned and stretched by `basis`.
    [[nodiscard]] float powerWith(const mat3& basis) const;

private:
    /// They are its key in a cache, so their addresses must not be used again.
    std::shared_ptr<const Shape> shape_;
    std::shared_ptr<const Look> look_;
    RayTable::Block block_;
    /// The sum of each triangle's power times the squares of its normal.
    glm::dvec3 powerByAxis_{0};
};

/// A scene's glowing instances, in the table.
class EmitterList {
public:
    struct Emitter {
        int instance = 0, triangleCount = 0;
        float power = 0;

        friend bool operator==(const Emitter&, const Emitter&) = default;
    };

    explicit EmitterList(RayTable& table) : table_(table) {}

    /// One with no power is taken out.
    void set(std::uint32_t slot, const Emitter& emitter);
    /// Brings the table up to date.
    void commit();

    [[nodiscard]] int first() const { return block_.first(); }
    [[nodiscard]] int count() const { return static_cast<int>(emitters_.size()); }
    [[nodiscard]] float power() const { return power_; }

private:
    RayTable& table_;
    RayTable::Block block_;
    std::map<std::uint32_t, Emitter> emitters_;
    float power_ = 0;
    bool isStale_ = false;
};

} // namespace sheaf::rays
