#pragma once

#include <cstddef>
#include <new>
#include <vector>

// Filling fresh memory is mostly the taking of page faults, one for every 4 KB. These ask for huge pages instead,
// which makes it several times faster where the system has them, and changes nothing elsewhere.
namespace sheaf {

constexpr std::size_t hugePage = std::size_t{2} << 20;

/// Call before the memory is first written. Does nothing for less than a huge page.
void preferHugePages(void* memory, std::size_t bytes);

/// Takes the page faults of memory that is about to be filled in one go, which is faster than one by one.
void touchPages(void* memory, std::size_t bytes);

/// Hands memory whose contents are no longer needed back to the system at once. It may read as zeros afterwards.
void discardPages(void* memory, std::size_t bytes);

/// For a large array that is read out of order, where huge pages also spare most address translations.
template <class Element>
struct HugePageAllocator {
    using value_type = Element; // NOLINT(readability-identifier-naming): the standard names it.

    HugePageAllocator() = default;
    template <class Other>
    explicit HugePageAllocator(const HugePageAllocator<Other>& /*other*/) {}

    [[nodiscard]] Element* allocate(std::size_t count) {
        void* memory = ::operator new(count * sizeof(Element), alignmentFor(count));
        preferHugePages(memory, count * sizeof(Element));
        return static_cast<Element*>(memory);
    }
    void deallocate(Element* memory, std::size_t count) { ::operator delete(memory, alignmentFor(count)); }
    friend bool operator==(const HugePageAllocator&, const HugePageAllocator&) = default;

private:
    static std::align_val_t alignmentFor(std::size_t count) {
        return std::align_val_t{count * sizeof(Element) >= hugePage ? hugePage : alignof(Element)};
    }
};

template <class Element>
using HugeVector = std::vector<Element, HugePageAllocator<Element>>;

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
