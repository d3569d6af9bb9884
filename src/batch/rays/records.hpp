#pragma once

#include "batch/rays/shader_language.hpp"
#include "geometry/box4.hpp"

#include <array>

namespace sheaf::rays {

#include "shaders/rays/layout.glsl"
#include "shaders/rays/types.glsl"

/// One entry of the table. Its bits are floats or integers, by the record that it belongs to.
struct alignas(16) Entry {
    Entry() = default;
    template <class Number>
    Entry(const glm::vec<4, Number>& numbers) {
        static_assert(sizeof(numbers) == sizeof(words));
        std::memcpy(words.data(), &numbers, sizeof(words));
    }
    Entry(const vec3& numbers, uint last)
        : words{floatBitsToUint(numbers.x), floatBitsToUint(numbers.y), floatBitsToUint(numbers.z), last} {}

    [[nodiscard]] uvec4 bits() const { return {words[0], words[1], words[2], words[3]}; }
    [[nodiscard]] vec4 numbers() const {
        return {uintBitsToFloat(words[0]), uintBitsToFloat(words[1]), uintBitsToFloat(words[2]),
                uintBitsToFloat(words[3])};
    }
    [[nodiscard]] Float4 lanes() const { return load4(reinterpret_cast<const float*>(words.data())); }
    [[nodiscard]] int integer(int lane) const { return static_cast<int>(words[lane]); }

    friend bool operator==(const Entry&, const Entry&) = default;

    std::array<uint, 4> words;
};

using Box = Box4;

/// Writes a node's record, and returns the box around all that is in it.
inline Box writeNode(Entry* node, const std::array<Box, 4>& boxes, const ivec4& links) {
    for (int axis = 0; axis < 3; ++axis) {
        node[2 * axis] = vec4(boxes[0].low[axis], boxes[1].low[axis], boxes[2].low[axis], boxes[3].low[axis]);
        node[2 * axis + 1] = vec4(boxes[0].high[axis], boxes[1].high[axis], boxes[2].high[axis], boxes[3].high[axis]);
    }
    node[nodeLinks] = links;
    Box all;
    for (const Box& box : boxes) all.include(box);
    return all;
}

} // namespace sheaf::rays
