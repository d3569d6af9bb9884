#include "geometry/vertices.hpp"

#include "core/large_array.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <chrono>
#include <cstring>

namespace sheaf {
namespace {

std::uint32_t withoutNegativeZero(std::uint32_t floatBits) {
    return floatBits == 0x80000000U ? 0 : floatBits;
}

std::uint32_t wordOf(const Attribute& attribute, std::size_t vertex, std::size_t index) {
    std::uint32_t word = 0;
    std::memcpy(&word, attribute.bytes + 4 * (vertex * attribute.wordCount + index), 4);
    return attribute.isFloat ? withoutNegativeZero(word) : word;
}

/// Hashes and compares whole vertices.
class VertexKeys {
public:
    VertexKeys(std::span<const glm::vec3> positions, std::span<const Attribute> others)
        : positions_(positions), others_(others) {}

    [[nodiscard]] std::uint32_t hash(std::size_t vertex) const {
        const auto bits = [&](int axis) -> std::uint64_t {
            return withoutNegativeZero(std::bit_cast<std::uint32_t>(positions_[vertex][axis]));
        };
        std::uint64_t state = mix(mix(seed_, bits(0) << 32 | bits(1)), bits(2));
        for (const Attribute& attribute : others_)
            for (std::size_t i = 0; i < attribute.wordCount; ++i) state = mix(state, wordOf(attribute, vertex, i));
        return static_cast<std::uint32_t>(mix(state, 0));
    }

    [[nodiscard]] bool equal(std::size_t a, std::size_t b) const {
        if (positions_[a] != positions_[b]) return false;
        for (const Attribute& attribute : others_)
            for (std::size_t i = 0; i < attribute.wordCount; ++i)
                if (wordOf(attribute, a, i) != wordOf(attribute, b, i)) return false;
        return true;
    }

private:
    static std::uint64_t mix(std::uint64_t state, std::uint64_t value) {
        state = (state ^ value) * 0x9E3779B97F4A7C15U;
        return state ^ state >> 32;
    }

    std::span<const glm::vec3> positions_;
    std::span<const Attribute> others_;
    // No result depends on it, and a file cannot be made to collide under a seed that it does not know.
    std::uint64_t seed_ = mix(0, std::chrono::steady_clock::now().time_since_epoch().count());
};

/// An open-addressing table from vertices to classes. It grows with the classes, so it stays small for a triangle soup.
class ClassTable {
public:
    explicit ClassTable(std::size_t expected) : slots_(largeArray<Slot>(std::bit_ceil(expected + expected / 2 + 4))) {}

    /// The class with this hash that `matches`, or else `fresh`, which is added.
    template <class Matches>
    std::uint32_t findOrAdd(std::uint32_t hash, std::uint32_t fresh, const Matches& matches) {
        std::size_t at = hash & (slots_.size() - 1);
        for (; slots_[at].id != noIndex; at = (at + 1) & (slots_.size() - 1))
            if (slots_[at].hash == hash && matches(slots_[at].id)) return slots_[at].id;
        slots_[at] = {hash, fresh};
        if (fresh >= slots_.size() / 4 * 3) grow();
        return fresh;
    }

    /// Reads the first slot for `hash`. A loop of these overlaps the cache misses that lookups would take one by one.
    void touch(std::uint32_t hash) const {
        static_cast<void>(*static_cast<const volatile std::uint32_t*>(&slots_[hash & (slots_.size() - 1)].id));
    }

private:
    struct Slot {
        std::uint32_t hash = 0, id = noIndex;
    };

    void grow() {
        auto larger = largeArray<Slot>(2 * slots_.size());
        for (const Slot& slot : slots_) {
            if (slot.id == noIndex) continue;
            std::size_t at = slot.hash & (larger.size() - 1);
            while (larger[at].id != noIndex) at = (at + 1) & (larger.size() - 1);
            larger[at] = slot;
        }
        slots_ = std::move(larger);
    }

    std::vector<Slot> slots_;
};

} // namespace

VertexClasses classifyVertices(const MeshData& mesh, std::span<const Attribute> others) {
    const std::span<const glm::vec3> positions = mesh.positions;
    const VertexKeys keys(positions, others);
    // Six triangles meet at a vertex of an ordinary surface, whether it is welded or not.
    ClassTable table(std::min(positions.size(), mesh.indices.size() / 6));
    VertexClasses classes;
    reserveLarge(classes.classOf, positions.size());
    reserveLarge(classes.firstVertex, positions.size());

    std::array<std::uint32_t, 256> hashes{};
    for (std::size_t start = 0; start < positions.size(); start += hashes.size()) {
        const std::size_t count = std::min(hashes.size(), positions.size() - start);
        for (std::size_t i = 0; i < count; ++i) hashes[i] = keys.hash(start + i);
        for (std::size_t i = 0; i < count; ++i) table.touch(hashes[i]);
        for (std::size_t i = 0; i < count; ++i) {
            const auto vertex = static_cast<std::uint32_t>(start + i);
            const auto fresh = static_cast<std::uint32_t>(classes.firstVertex.size());
            const std::uint32_t id = table.findOrAdd(
                hashes[i], fresh, [&](std::uint32_t known) { return keys.equal(classes.firstVertex[known], vertex); });
            if (id == fresh) classes.firstVertex.push_back(vertex);
            classes.classOf.push_back(id);
        }
    }
    return classes;
}

} // namespace sheaf
