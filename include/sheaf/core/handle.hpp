#pragma once

#include <compare>
#include <cstdint>

namespace sheaf {

/// Names an object inside its owner. It stays valid until that object is removed, and using it afterwards is an
/// error, even once the slot holds another object. A default-made handle names nothing.
template <class Tag>
struct Handle {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    explicit operator bool() const noexcept { return generation != 0; }
    friend auto operator<=>(Handle, Handle) = default;
};

} // namespace sheaf
