#include "geometry/solids.hpp"

#include "core/hash.hpp"
#include "geometry/corners.hpp"
#include "geometry/vertices.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace sheaf {
namespace {

/// Sets of vertices that can be joined. One of each stands for it.
class JoinedVertices {
public:
    explicit JoinedVertices(std::size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }

    std::uint32_t leaderOf(std::uint32_t vertex) {
        while (parents_[vertex] != vertex) vertex = parents_[vertex] = parents_[parents_[vertex]];
        return vertex;
    }
    void join(std::uint32_t a, std::uint32_t b) {
        a = leaderOf(a);
        b = leaderOf(b);
        parents_[std::max(a, b)] = std::min(a, b);
    }

private:
    std::vector<std::uint32_t> parents_;
};

/// Triangles that hang together.
struct ConnectedShell {
    bool isOpen = false;
    Bounds bounds;
    /// Negative if its triangles face inwards.
    double volume = 0;
    double area = 0;

    /// The piece with most of its area, that area, and the piece's largest triangle in it.
    struct Share {
        std::uint32_t piece = 0;
        double area = 0, largestArea = 0;
        glm::uvec3 largest{0};
    } main, latest;

    /// Where its triangles go.
    std::uint32_t solid = noIndex, swatch = 0;

    /// Two sheets back to back have no border either.
    [[nodiscard]] bool enclosesSpace() const {
        return !isOpen && std::abs(volume) > 1e-7 * area * glm::length(bounds.size());
    }
    [[nodiscard]] bool surrounds(const ConnectedShell& other) const {
        return bounds.min == glm::min(bounds.min, other.bounds.min) &&
               bounds.max == glm::max(bounds.max, other.bounds.max) && volume > -other.volume;
    }
};

class SolidFinder {
public:
    explicit SolidFinder(std::span<const SurfacePiece> pieces) : pieces_(pieces) {}

    FoundSolids find() {
        weldCorners();
        findBorders();
        if (mendSeams()) findBorders();
        findShells();
        measureShells();
        assignShells();
        fillSolids();
        found_.hasOpenSurfaces = std::ranges::any_of(shells_, &ConnectedShell::isOpen);
        return std::move(found_);
    }

private:
    void weldCorners() {
        MeshData soup;
        for (const SurfacePiece& piece : pieces_)
            for (const std::uint32_t index : piece.indices) soup.positions.push_back(piece.mesh->positions[index]);
        VertexClasses classes = classifyVertices(soup);
        corners_ = std::move(classes.classOf);

        // First corners come in rising order.
        std::uint32_t piece = 0;
        std::size_t pieceStart = 0;
        for (const std::uint32_t corner : classes.firstVertex) {
            while (corner - pieceStart >= pieces_[piece].indices.size()) pieceStart += pieces_[piece++].indices.size();
            positions_.push_back(soup.positions[corner]);
            sources_.push_back({piece, pieces_[piece].indices[corner - pieceStart]});
        }
    }

    /// In a closed surface each edge is walked as often one way as the other. So a hash of the vertices that a vertex
    /// leads to, less one of those that lead to it, is zero except on a border.
    void findBorders() {
        const auto hashOf = [](std::uint32_t vertex) { return mixHash(mixHash(1, vertex), 0); };
        imbalances_.assign(positions_.size(), 0);
        for (std::uint32_t corner = 0; corner < corners_.size(); ++corner) {
            const std::uint32_t from = corners_[corner], to = corners_[nextCorner(corner)];
            imbalances_[from] += hashOf(to);
            imbalances_[to] -= hashOf(from);
        }
    }

    /// Joins the vertices on borders that only rounding keeps apart, and says whether there were any.
    bool mendSeams() {
        // Few meshes have many vertices in a plane that is square to this.
        constexpr glm::dvec3 askew(0.5377, 0.6912, 0.4828);
        std::vector<std::pair<double, std::uint32_t>> border;
        float reach = 0;
        for (std::uint32_t vertex = 0; vertex < positions_.size(); ++vertex) {
            reach = std::max(reach, glm::length(positions_[vertex]));
            if (imbalances_[vertex] != 0) border.emplace_back(glm::dot(askew, glm::dvec3(positions_[vertex])), vertex);
        }
        std::ranges::sort(border);

        const double tolerance = 1e-6 * reach;
        constexpr std::size_t mostNeighbours = 64;
        JoinedVertices seams(positions_.size());
        bool isMended = false;
        for (std::size_t i = 0; i < border.size(); ++i) {
            const std::size_t end = std::min(border.size(), i + mostNeighbours);
            for (std::size_t j = i + 1; j < end && border[j].first - border[i].first <= tolerance; ++j) {
                if (glm::distance(positions_[border[i].second], positions_[border[j].second]) > tolerance) continue;
                seams.join(border[i].second, border[j].second);
                isMended = true;
            }
        }
        for (std::uint32_t& vertex : corners_) vertex = seams.leaderOf(vertex);
        return isMended;
    }

    void findShells() {
        JoinedVertices joined(positions_.size());
        for (std::uint32_t corner = 0; corner < corners_.size(); corner += 3) {
            joined.join(corners_[corner], corners_[corner + 1]);
            joined.join(corners_[corner], corners_[corner + 2]);
        }
        // A leader is the lowest of its set, so it comes first.
        shellOf_.resize(positions_.size());
        for (std::uint32_t vertex = 0; vertex < positions_.size(); ++vertex) {
            const std::uint32_t leader = joined.leaderOf(vertex);
            shellOf_[vertex] = leader == vertex ? static_cast<std::uint32_t>(shells_.size()) : shellOf_[leader];
            if (leader == vertex) shells_.emplace_back();
            ConnectedShell& shell = shells_[shellOf_[vertex]];
            shell.isOpen = shell.isOpen || imbalances_[vertex] != 0;
            shell.bounds.include(glm::dvec3(positions_[vertex]));
        }
    }

    void measureShells() {
        const std::uint32_t* corners = corners_.data();
        for (std::uint32_t piece = 0; piece < pieces_.size(); ++piece) {
            const std::span<const std::uint32_t> indices = pieces_[piece].indices;
            for (std::size_t i = 0; i < indices.size(); i += 3, corners += 3) {
                ConnectedShell& shell = shells_[shellOf_[corners[0]]];
                if (shell.isOpen) continue;
                const glm::dvec3 a = positions_[corners[0]], b = positions_[corners[1]], c = positions_[corners[2]];
                const glm::dvec3 normal = glm::cross(b - a, c - a);
                const double area = glm::length(normal) / 2;
                shell.volume += glm::dot(a - shell.bounds.min, normal) / 6;
                shell.area += area;

                ConnectedShell::Share& share = shell.latest;
                if (share.piece != piece) share = {piece};
                share.area += area;
                if (area > share.largestArea) {
                    share.largestArea = area;
                    share.largest = {indices[i], indices[i + 1], indices[i + 2]};
                }
                if (share.area > shell.main.area) shell.main = share;
            }
        }
    }

    /// A shell that faces inwards is a cavity of the smallest that surrounds it, or else a body of its own.
    void assignShells() {
        std::vector<ConnectedShell*> bodies;
        for (ConnectedShell& shell : shells_) {
            if (!shell.enclosesSpace() || shell.volume < 0) continue;
            addBody(shell);
            bodies.push_back(&shell);
        }
        std::ranges::sort(bodies, {}, [](const ConnectedShell* body) { return std::pair(body->volume, body); });

        for (ConnectedShell& shell : shells_) {
            if (!shell.enclosesSpace() || shell.volume > 0) continue;
            const auto outer = std::ranges::find_if(bodies, [&](const auto* body) { return body->surrounds(shell); });
            if (outer == bodies.end()) {
                addBody(shell);
                continue;
            }
            shell.solid = (*outer)->solid;
            shell.swatch = (*outer)->swatch;
        }
    }

    void addBody(ConnectedShell& shell) {
        const bool isInsideOut = shell.volume < 0;
        const auto [entry, isNew] = solidOfPiece_.try_emplace({shell.main.piece, isInsideOut}, found_.solids.size());
        if (isNew) found_.solids.push_back({.piece = shell.main.piece, .wasInsideOut = isInsideOut});
        Solid& solid = found_.solids[entry->second];
        shell.solid = static_cast<std::uint32_t>(entry->second);
        shell.swatch = static_cast<std::uint32_t>(solid.swatches.size());
        solid.swatches.push_back(shell.main.largest);
        solid.volume += std::abs(shell.volume);
        solid.bounds.include(shell.bounds);
    }

    void fillSolids() {
        std::vector<std::uint32_t> numberInSolid(positions_.size());
        for (std::uint32_t vertex = 0; vertex < positions_.size(); ++vertex) {
            const ConnectedShell& shell = shells_[shellOf_[vertex]];
            if (shell.solid == noIndex) continue;
            Solid& solid = found_.solids[shell.solid];
            numberInSolid[vertex] = static_cast<std::uint32_t>(solid.positions.size());
            solid.positions.push_back(positions_[vertex]);
            solid.sources.push_back(sources_[vertex]);
        }
        for (std::size_t corner = 0; corner < corners_.size(); corner += 3) {
            const ConnectedShell& shell = shells_[shellOf_[corners_[corner]]];
            if (shell.solid == noIndex) continue;
            Solid& solid = found_.solids[shell.solid];
            glm::uvec3 corners;
            for (int i = 0; i < 3; ++i) corners[i] = numberInSolid[corners_[corner + i]];
            if (solid.wasInsideOut) std::swap(corners[1], corners[2]);
            solid.triangles.push_back({corners, shell.swatch});
        }
        for (Solid& solid : found_.solids) addBlocks(solid);
    }

    static void addBlocks(Solid& solid) {
        for (std::size_t first = 0; first < solid.triangles.size(); first += Solid::trianglesInBlock) {
            glm::vec3 low = solid.positions[solid.triangles[first].corners[0]], high = low;
            for (std::size_t i = first; i < std::min(first + Solid::trianglesInBlock, solid.triangles.size()); ++i) {
                for (int corner = 0; corner < 3; ++corner) {
                    low = glm::min(low, solid.positions[solid.triangles[i].corners[corner]]);
                    high = glm::max(high, solid.positions[solid.triangles[i].corners[corner]]);
                }
            }
            // A little wider, for the rounding of the centre.
            const glm::vec3 slack = 1e-6f * glm::max(-low, high);
            solid.blocks.push_back({(low + high) / 2.f, (high - low) / 2.f + slack});
        }
    }

    std::span<const SurfacePiece> pieces_;
    /// The vertex at each corner of all pieces.
    std::vector<std::uint32_t> corners_;

    // For each vertex.
    std::vector<glm::vec3> positions_;
    std::vector<Solid::Source> sources_;
    std::vector<std::uint64_t> imbalances_;
    std::vector<std::uint32_t> shellOf_;

    std::vector<ConnectedShell> shells_;
    std::map<std::pair<std::uint32_t, bool>, std::size_t> solidOfPiece_;
    FoundSolids found_;
};

} // namespace

FoundSolids findSolids(std::span<const SurfacePiece> pieces) {
    return SolidFinder(pieces).find();
}

} // namespace sheaf
