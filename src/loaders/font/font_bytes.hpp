#pragma once

#include "core/sizes.hpp"
#include "core/text.hpp"
#include "loaders/common/byte_order.hpp"

#include <cstdint>
#include <span>

namespace sheaf {

/// Reads a part of a font file from front to back, and never past its end.
class FontBytes {
public:
    FontBytes() = default;
    /// `name` says in errors what the bytes are, and must outlive them.
    FontBytes(std::span<const std::byte> bytes, std::string_view name) : rest_(bytes), name_(name) {}

    /// Of what has not been read.
    [[nodiscard]] std::size_t size() const { return rest_.size(); }
    [[nodiscard]] bool empty() const { return rest_.empty(); }

    /// The next `count` bytes, which it steps over.
    FontBytes take(std::uint64_t count) {
        if (count > rest_.size()) damaged("ends too early");
        const FontBytes taken(rest_.first(toSize(count)), name_);
        rest_ = rest_.subspan(toSize(count));
        return taken;
    }
    /// All from `offset` bytes further on.
    [[nodiscard]] FontBytes from(std::uint64_t offset) const {
        FontBytes later = *this;
        later.take(offset);
        return later;
    }
    [[nodiscard]] FontBytes named(std::string_view name) const { return {rest_, name}; }

    template <class Number>
    Number read() {
        return readNumber<Number>(take(sizeof(Number)).rest_.data(), std::endian::big);
    }
    std::uint8_t u8() { return read<std::uint8_t>(); }
    std::uint16_t u16() { return read<std::uint16_t>(); }
    std::int16_t i16() { return read<std::int16_t>(); }
    std::uint32_t u32() { return read<std::uint32_t>(); }
    /// Four letters.
    std::string_view tag() { return {reinterpret_cast<const char*>(take(4).rest_.data()), 4}; }

    [[noreturn]] void damaged(std::string_view how) const {
        fail(ErrorCode::InvalidData, "the font's ", name_, " data ", how, "; the file is damaged or incomplete");
    }

private:
    std::span<const std::byte> rest_;
    std::string_view name_;
};

/// Bounds the work that a font asks for. Its parts can name each other, so a few bytes could keep a reader busy for
/// years.
class FontEffort {
public:
    /// Far more than any real glyph takes.
    [[nodiscard]] static FontEffort forGlyph() { return FontEffort(1 << 18); }
    /// For all that `bytes` hold.
    [[nodiscard]] static FontEffort forBytes(std::uint64_t bytes, std::uint64_t stepsEach) {
        return FontEffort((1 << 21) + bytes * stepsEach);
    }

    void spend(std::uint64_t steps) {
        spent_ += steps;
        if (spent_ > limit_)
            fail(ErrorCode::LimitExceeded, "the font repeats its data far more than any real one; it may be damaged");
    }
    [[nodiscard]] std::uint64_t spent() const { return spent_; }

private:
    explicit FontEffort(std::uint64_t limit) : limit_(limit) {}

    std::uint64_t limit_, spent_ = 0;
};

} // namespace sheaf
