#pragma once

#include <sheaf/gpu/objects.hpp>

#include <array>
#include <cstddef>

namespace sheaf {

/// One visible instance, as sheaf/instance.vert reads it.
struct GpuInstance {
    /// Bits of `materialAndFlags`. Below them is the material's first entry in the material table.
    enum Flag : std::uint32_t { NoShadows = 1U << 24, FrontOnly = 1U << 25, BackOnly = 1U << 26 };
    /// The four bits from here up are 0, or the rank of a section's cap, or `capOutlineRank`.
    static constexpr std::uint32_t capRankShift = 27, capOutlineRank = 15;

    glm::mat3 basis;
    glm::vec3 offset; ///< From the camera.
    glm::vec4 parameters;
    std::array<std::uint16_t, 4> tint; ///< Half floats.
    std::uint32_t materialAndFlags;
    /// Its first entry in the deformation table or, in a list for data, in the data table.
    std::uint32_t entry;

    static VertexLayout layout() {
        return {sizeof(GpuInstance),
                {{8, 4, ComponentType::Float32, 0},
                 {9, 4, ComponentType::Float32, 16},
                 {10, 4, ComponentType::Float32, 32},
                 {11, 4, ComponentType::Float32, offsetof(GpuInstance, parameters)},
                 {12, 4, ComponentType::Float16, offsetof(GpuInstance, tint)},
                 {13, 2, ComponentType::UInt32, offsetof(GpuInstance, materialAndFlags)}}};
    }
};

} // namespace sheaf
