#pragma once

#include <cstddef>
#include <vector>

// Filling fresh memory is mostly the taking of page faults, one for every 4 KB. These ask for huge pages instead,
// which makes it several times faster where the system has them, and changes nothing elsewhere.
namespace sheaf {

/// Call before the memory is first written. Does nothing for less than a few megabytes.
void preferHugePages(void* memory, std::size_t bytes);

/// `array.reserve(capacity)`, for an array that may be large and will be filled.
template <class Element>
void reserveLarge(std::vector<Element>& array, std::size_t capacity) {
    array.reserve(capacity);
    preferHugePages(array.data(), capacity * sizeof(Element));
}

/// `std::vector(size, value)`, for a size that may be large.
template <class Element>
[[nodiscard]] std::vector<Element> largeArray(std::size_t size, const Element& value = {}) {
    std::vector<Element> array;
    reserveLarge(array, size);
    array.assign(size, value);
    return array;
}

} // namespace sheaf
