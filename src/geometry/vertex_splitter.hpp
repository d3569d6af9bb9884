#pragma once

#include "core/large_array.hpp"
#include "geometry/vertices.hpp"

namespace sheaf {

/// Sets one attribute corner by corner, and copies a vertex where its corners need different values. A corner is a
/// position in the indices. Threads may work at once on different vertices, each in a lane of its own.
template <class Value>
class VertexSplitter {
public:
    /// `values` is the attribute's array in `mesh`.
    VertexSplitter(MeshData& mesh, std::vector<Value>& values, std::size_t laneCount = 1)
        : mesh_(mesh), values_(values), claims_(largeArray<Claim>(mesh.positions.size())), lanes_(laneCount) {}

    /// Makes room for a lane to set this many corners.
    void expect(std::size_t lane, std::size_t corners) {
        reserveLarge(lanes_[lane].copies, corners);
        reserveLarge(lanes_[lane].moves, corners);
    }

    /// Corners of one vertex and group share a value, which `makeValue` gives. The first group keeps the vertex. At any
    /// one vertex, all corners of a group must come before those of the next.
    template <class MakeValue>
    void set(std::size_t lane, std::uint32_t corner, std::uint32_t group, const MakeValue& makeValue) {
        auto& [copies, moves] = lanes_[lane];
        const std::uint32_t vertex = mesh_.indices[corner];
        Claim& claim = claims_[vertex];
        if (claim.group == noIndex) {
            claim.group = group;
            values_[vertex] = makeValue();
        } else if (claim.group != group) {
            claim = {group, static_cast<std::uint32_t>(copies.size())};
            copies.push_back({vertex, makeValue()});
        }
        if (claim.copy != noIndex) moves.push_back({corner, claim.copy});
    }

    /// Appends the copies to every array, and points their corners at them.
    void apply() {
        std::size_t vertexCount = mesh_.positions.size();
        for (const Lane& lane : lanes_) {
            for (const auto& [corner, copy] : lane.moves)
                mesh_.indices[corner] = static_cast<std::uint32_t>(vertexCount + copy);
            vertexCount += lane.copies.size();
        }
        std::size_t next = values_.size();
        forEachVertexArray(mesh_, [&](auto& array) {
            reserveLarge(array, vertexCount);
            for (const Lane& lane : lanes_)
                for (const Copy& copy : lane.copies) array.push_back(array[copy.original]);
        });
        for (const Lane& lane : lanes_)
            for (const Copy& copy : lane.copies) values_[next++] = copy.value;
    }

private:
    /// The last group that a vertex saw, and that group's copy in its lane, if it has one.
    struct Claim {
        std::uint32_t group = noIndex, copy = noIndex;
    };
    struct Copy {
        std::uint32_t original;
        Value value;
    };
    struct Move {
        std::uint32_t corner, copy;
    };
    /// A cache line each, so that threads do not contend.
    struct alignas(64) Lane {
        std::vector<Copy> copies;
        std::vector<Move> moves;
    };

    MeshData& mesh_;
    std::vector<Value>& values_;
    std::vector<Claim> claims_;
    std::vector<Lane> lanes_;
};

} // namespace sheaf
