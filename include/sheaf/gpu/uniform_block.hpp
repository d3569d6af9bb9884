#pragma once

#include <sheaf/gpu/renderer.hpp>

#include <array>
#include <cstring>
#include <type_traits>

namespace sheaf {

/// Sends a struct to a uniform block. `Values` must be laid out by GLSL's `std140`, with its padding as members.
///
/// It keeps the last few values on the device, so sending one of those again uploads nothing, and a new one does not
/// overwrite what the latest draws read.
template <class Values>
class UniformBlock {
    static_assert(std::is_trivially_copyable_v<Values> && sizeof(Values) % 16 == 0 &&
                  sizeof(Values) <= BufferRange::mostBytes);

public:
    /// Returns the value for the block's `Uniform`. That holds until the next call.
    [[nodiscard]] BufferRange send(IRenderer& renderer, const Values& values) {
        if (buffer_.renderer() != &renderer) {
            buffer_ = renderer.createBuffer(
                {.size = slotCount * stride, .usage = BufferUsage::Dynamic, .role = BufferRole::Uniforms});
            sentCount_ = 0;
        }
        Bytes bytes;
        std::memcpy(bytes.data(), &values, sizeof(Values));
        for (std::size_t slot = 0; slot < (std::min)(sentCount_, slotCount); ++slot)
            if (slots_[slot] == bytes) return rangeOf(slot);

        const std::size_t slot = sentCount_ % slotCount;
        renderer.updateBuffer(buffer_, slot * stride, std::as_bytes(std::span(bytes)));
        slots_[slot] = bytes;
        ++sentCount_;
        return rangeOf(slot);
    }

private:
    using Bytes = std::array<unsigned char, sizeof(Values)>;
    static constexpr std::size_t slotCount = 4;
    static constexpr std::size_t stride =
        (sizeof(Values) + BufferRange::alignment - 1) / BufferRange::alignment * BufferRange::alignment;

    [[nodiscard]] BufferRange rangeOf(std::size_t slot) const { return {buffer_, slot * stride, sizeof(Values)}; }

    Owned<BufferId> buffer_;
    std::array<Bytes, slotCount> slots_{};
    std::size_t sentCount_ = 0;
};

} // namespace sheaf
