#pragma once

#include <sheaf/core/math.hpp>

#include "loaders/fbx/document/record.hpp"

namespace sheaf::fbx {

/// One corner of one polygon, by each of the numbers that a layer may go by.
struct Corner {
    std::uint32_t point;  ///< In the mesh's positions.
    std::uint32_t corner; ///< Counted through all polygons.
    std::uint32_t polygon;
};

/// What a layer's numbers are called, and how many make a value.
struct LayerKind {
    std::string_view values, indices;
    std::size_t width;
};

/// An attribute such as normals, given for each point, corner or polygon, or once, and directly or through indices.
class Layer {
public:
    Layer() = default;
    /// Empty if `element` does not exist, or has no values that can be drawn.
    Layer(const Record& element, const LayerKind& kind, ExpansionBudget& budget);

    [[nodiscard]] bool empty() const { return count_ == 0; }

    /// `missing` where the file gives none, as it does for the UVs of a face that was never mapped.
    template <glm::length_t Width>
    [[nodiscard]] glm::vec<Width, float> at(const Corner& corner, glm::vec<Width, float> missing) const {
        if (const std::size_t position = positionOf(corner); position < count_)
            for (int i = 0; i < Width; ++i) missing[i] = static_cast<float>(values_[position * Width + i]);
        return missing;
    }

    [[nodiscard]] bool isSameAt(const Corner& a, const Corner& b) const {
        const std::size_t first = positionOf(a), second = positionOf(b);
        if (first == second) return true;
        if (first >= count_ || second >= count_) return false;
        for (std::size_t i = 0; i < width_; ++i)
            if (values_[first * width_ + i] != values_[second * width_ + i]) return false;
        return true;
    }

private:
    [[nodiscard]] std::size_t positionOf(const Corner& corner) const {
        const std::size_t key = key_ ? corner.*key_ : 0;
        if (indices_.empty()) return key;
        return key < indices_.size() ? static_cast<std::size_t>(indices_[key]) : count_;
    }

    /// As files store them, so that they are unpacked with no copy.
    std::vector<double> values_;
    std::vector<std::int32_t> indices_;
    std::size_t width_ = 0, count_ = 0;
    std::uint32_t Corner::* key_ = nullptr; ///< Null where one value serves the whole mesh.
};

} // namespace sheaf::fbx
