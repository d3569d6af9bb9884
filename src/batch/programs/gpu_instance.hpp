#pragma once

#include <sheaf/gpu/objects.hpp>

#include <array>
#include <cstddef>

namespace sheaf {

/// One visible instance, as sheaf/instance.vert reads it.
struct GpuInstance {
    /// Bits of `materialAndFlags`. Below them is the material's first entry in the material table.
    enum Flag : std::uint32_t {
        IsCap = 1U << 23,
        NoShadows = 1U << 24,
        FrontOnly = 1U << 25,
        BackOnly = 1U << 26,
        Xray = 1U << 31
    };
    static constexpr std::uint32_t materialEntryBits = IsCap - 1;
    /// The four bits from here up hold the rank of a section's cap, and for any other instance its layers.
    static constexpr std::uint32_t rankOrLayersShift = 27, rankOrLayersBits = 15U << rankOrLayersShift;
    static constexpr std::uint32_t capOutlineRank = 15;

    /// For decals: a bit each for layer 1, for layer 2, and for any higher one.
    static std::uint32_t layerGroupsOf(std::uint32_t layers) { return (layers & 3U) | (layers > 3 ? 4U : 0U); }
    /// The same as flags, which are 0 for the usual layer.
    static std::uint32_t layerFlags(std::uint32_t layers) { return (layerGroupsOf(layers) ^ 1U) << rankOrLayersShift; }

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
