#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

// What `KHR_meshopt_compression` adds to its forerunner, and the meshoptimizer that distributions ship lacks.
namespace sheaf::gltf {

/// Whether a stream of attributes says that it is of version 1.
[[nodiscard]] bool isMeshoptVersion1(std::span<const std::byte> stream);

/// Fills `elements` from such a stream, and says whether that was sound. `stride` is a multiple of 4 up to 256.
[[nodiscard]] bool decodeMeshoptVersion1(std::span<const std::byte> stream, std::size_t stride,
                                         std::span<std::byte> elements);

/// Turns `count` colours of 4 or 8 bytes from luma, two chromas and marked alpha into RGBA, in place.
void decodeMeshoptColors(void* colors, std::size_t count, std::size_t stride);

} // namespace sheaf::gltf
