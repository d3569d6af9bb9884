#pragma once

#include "loaders/font/outlines.hpp"

// The pieces of the Compact Font Format, in which each glyph is a small program: a Type 2 charstring.
namespace sheaf {

/// A list of byte strings.
class CffIndex {
public:
    CffIndex() = default;
    /// Steps `bytes` over it.
    [[nodiscard]] static CffIndex read(FontBytes& bytes);

    [[nodiscard]] int size() const { return count_; }
    /// It throws if there is no such entry.
    [[nodiscard]] FontBytes operator[](int index) const;

private:
    [[nodiscard]] std::uint32_t offsetOf(int index) const;

    FontBytes offsets_, data_;
    int count_ = 0, offsetSize_ = 0;
};

/// An operator of two bytes is this plus the second.
constexpr int cffEscape = 1200;

/// The number that starts with the byte `first`, which is 28 or from 32 to 254.
[[nodiscard]] int readCffInteger(int first, FontBytes& bytes);

/// What a charstring can call.
struct Subroutines {
    const CffIndex &global, &local;
};

/// `unit` is the font's, in ems.
[[nodiscard]] GlyphShape runCharstring(FontBytes code, const Subroutines& subroutines, float unit, FontEffort& effort);

} // namespace sheaf
