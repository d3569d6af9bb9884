#pragma once

#include "core/float4.hpp"

#include <array>
#include <utility>

namespace sheaf {

/// Six planes, laid out to be tested together. Their normals point inwards.
class PlaneSet {
public:
    explicit PlaneSet(const std::array<glm::vec4, 6>& planes);

    [[nodiscard]] bool touches(const Float4& sphere) const {
        return least4(min4(distances(0, sphere), distances(1, sphere))) + sphere[3] >= 0;
    }
    /// How far a box reaches inside all planes, and how far all of it is inside.
    [[nodiscard]] std::pair<float, float> margins(const Float4& center, const Float4& halfSize) const;

private:
    [[nodiscard]] Float4 distances(int half, const Float4& point) const {
        return normals_[half] * point + offsets_[half];
    }

    std::array<Basis4, 2> normals_, reaches_;
    std::array<Float4, 2> offsets_{};
};

inline PlaneSet::PlaneSet(const std::array<glm::vec4, 6>& planes) {
    for (int half = 0; half < 2; ++half) {
        const auto column = [&](int axis) {
            return Float4{planes[2 * half][axis], planes[2 * half + 1][axis], planes[4][axis], planes[5][axis]};
        };
        normals_[half] = {column(0), column(1), column(2)};
        reaches_[half] = normals_[half].absolute();
        offsets_[half] = column(3);
    }
}

inline std::pair<float, float> PlaneSet::margins(const Float4& center, const Float4& halfSize) const {
    const Float4 first = distances(0, center), second = distances(1, center);
    const Float4 firstReach = reaches_[0] * halfSize, secondReach = reaches_[1] * halfSize;
    return {least4(min4(first + firstReach, second + secondReach)),
            least4(min4(first - firstReach, second - secondReach))};
}

} // namespace sheaf
