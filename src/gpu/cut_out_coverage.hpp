#pragma once

#include "gpu/image_rows.hpp"

namespace sheaf {

/// Keeps the share of a cut-out texture that passes its cutoff the same in every mipmap. Averaging alone takes the
/// alpha of thin leaves below the cutoff, so that they vanish in the distance, and closes small holes.
class CutOutCoverage {
public:
    /// Measures the largest level, which has that `size`.
    CutOutCoverage(float cutoff, const glm::ivec2& size, const RowReader& readRow);

    /// Of the largest level, from 0 to 1.
    [[nodiscard]] float share() const { return share_; }
    /// Changes the alphas of the next smaller level.
    void keepIn(const glm::ivec2& size, std::span<ByteTexel> texels);

private:
    float cutoff_;
    float share_ = 0;
    /// What the last level gives at each of the places where levels are measured.
    std::vector<float> lastAlphas_;
};

} // namespace sheaf
