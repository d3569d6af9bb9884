#pragma once

#include <compare>
#include <cstdint>

namespace sheaf {

/// Names an object inside its owner. It stays valid until that object is removed, and using it afterwards is an
/// error, even once the slot holds another object. So is using it with another owner. A default-made handle names
/// nothing.
template <class Tag>
struct Handle {
    std::uint32_t index = 0;      ///< Its slot, which may be used again.
    std::uint32_t generation = 0; ///< Tells the uses of a slot apart, and the owners.

    /// False for "none". True does not mean that it is still valid.
    explicit operator bool() const noexcept { return generation != 0; }
    /// Orders by every field, for use as a key.
    friend auto operator<=>(Handle, Handle) = default;
};

} // namespace sheaf
