#include <sheaf/geometry/processing.hpp>

#include <sheaf/core/parallel.hpp>

#include "core/large_array.hpp"
#include "core/text.hpp"
#include "geometry/corners.hpp"
#include "geometry/vertex_splitter.hpp"

#include <numeric>
#include <utility>

// Normals belong to places, that is, distinct positions, so that seams and unwelded triangles are smoothed across.
// A face counts by its area and its angle at the place: large flat faces stay flat beside their small fillets.
//
// Most places of most meshes have no crease, and two passes over the triangles settle them. Only the others are taken
// apart into fans, the runs of faces that are joined by smooth edges. Each thread takes a range of places, so
// none writes what another does, and the result is the same for any number of threads.
namespace sheaf {
namespace {

/// The least cosine that counts as within `degrees`, allowing for rounded positions.
double leastCosine(double degrees) {
    return std::cos(glm::radians(degrees)) - 1e-6;
}

/// Finds the normals of the places from `begin` to `end`.
class PlaceRange {
public:
    struct Shared {
        const MeshData& mesh;
        double creaseDegrees;
        VertexClasses places;
        VertexSplitter<glm::vec3> splitter;
    };

    PlaceRange(Shared& shared, std::size_t lane, std::size_t begin, std::size_t end)
        : shared_(shared), positions_(shared.mesh.positions), indices_(shared.mesh.indices),
          placeOf_(shared.places.classOf), leastCosine_(leastCosine(shared.creaseDegrees)), lane_(lane), begin_(begin),
          count_(end - begin) {}

    void run(std::span<glm::vec3> normals) {
        const std::vector<glm::vec3> averages = averageNormals();
        for (std::size_t vertex = 0; vertex < normals.size(); ++vertex)
            if (const std::size_t place = placeOf_[vertex] - begin_; place < count_)
                normals[vertex] = averages[place] == glm::vec3(0) ? glm::vec3(0, 1, 0) : averages[place];
        const std::vector<std::uint8_t> isCreased = findCreases(averages);
        if (std::ranges::find(isCreased, 1) != isCreased.end()) splitCreases(isCreased);
    }

private:
    /// A face as seen from one of its corners.
    struct Wedge {
        std::uint32_t corner;
        std::uint32_t nextPlace, previousPlace;
        glm::dvec3 normal;
        double weight;
        /// Positions in `wedges_`: a union-find forest of fans, and lists through one edge and through one fan.
        std::uint32_t parent, sameEdge, sameFan = noIndex;
    };

    [[nodiscard]] glm::dvec3 positionAt(std::uint32_t corner) const { return positions_[indices_[corner]]; }
    [[nodiscard]] std::uint32_t placeAt(std::uint32_t corner) const { return placeOf_[indices_[corner]]; }

    /// Calls `visit(first corner, places)` for each face that touches the range. Places count from the range's start,
    /// and any outside it is `count_`, for which arrays have a spare element.
    template <class Visit>
    void forEachFace(const Visit& visit) const {
        const auto local = [this](std::uint32_t corner) { return std::min(placeAt(corner) - begin_, count_); };
        for (std::uint32_t first = 0; first < indices_.size(); first += 3) {
            const std::array places{local(first), local(first + 1), local(first + 2)};
            if (places[0] + places[1] + places[2] < 3 * count_) visit(first, places);
        }
    }

    /// Zero where the faces have no area or cancel out.
    [[nodiscard]] std::vector<glm::vec3> averageNormals() const {
        auto sums = largeArray(count_ + 1, glm::dvec3(0));
        forEachFace([&](std::uint32_t first, const auto& places) {
            const glm::dvec3 a = positionAt(first), b = positionAt(first + 1), c = positionAt(first + 2);
            const glm::dvec3 normal = glm::cross(b - a, c - a);
            const double length = glm::length(normal);
            sums[places[0]] += normal * cornerAngle(length, glm::dot(b - a, c - a));
            sums[places[1]] += normal * cornerAngle(length, glm::dot(c - b, a - b));
            sums[places[2]] += normal * cornerAngle(length, glm::dot(a - c, b - c));
        });
        std::vector<glm::vec3> averages;
        reserveLarge(averages, sums.size());
        for (const glm::dvec3& sum : sums) averages.emplace_back(direction(sum).value_or(glm::dvec3(0)));
        return averages;
    }

    /// Faces that are all within half the crease angle of their average are within the whole of it of each other.
    [[nodiscard]] std::vector<std::uint8_t> findCreases(std::span<const glm::vec3> averages) const {
        const double least = std::max(leastCosine(shared_.creaseDegrees / 2), 1e-3);
        std::vector<std::uint8_t> isCreased(count_ + 1);
        forEachFace([&](std::uint32_t first, const auto& places) {
            const glm::dvec3 a = positionAt(first);
            const glm::dvec3 normal = glm::cross(positionAt(first + 1) - a, positionAt(first + 2) - a);
            const double threshold = least * glm::length(normal);
            for (const std::size_t place : places)
                if (glm::dot(normal, glm::dvec3(averages[place])) < threshold) isCreased[place] = 1;
        });
        isCreased.back() = 0;
        return isCreased;
    }

    void splitCreases(std::span<const std::uint8_t> isCreased) {
        // A counting sort of the corners by place.
        auto ends = largeArray<std::uint32_t>(count_ + 2);
        forEachFace([&](std::uint32_t /*first*/, const auto& places) {
            for (const std::size_t place : places) ends[place + 1] += isCreased[place];
        });
        std::partial_sum(ends.begin(), ends.end(), ends.begin());
        auto corners = largeArray<std::uint32_t>(ends.back());
        forEachFace([&](std::uint32_t corner, const auto& places) {
            for (const std::size_t place : places) {
                if (isCreased[place]) corners[ends[place]++] = corner;
                ++corner;
            }
        });

        shared_.splitter.expect(lane_, corners.size());
        lastWedgeFrom_ = largeArray(shared_.places.firstVertex.size(), noIndex);
        std::uint32_t start = 0;
        for (std::size_t place = 0; place < count_; start = ends[place++]) {
            if (start == ends[place]) continue;
            gatherWedges(std::span(corners).subspan(start, ends[place] - start));
            joinFans();
            for (std::uint32_t i = 0; i < wedges_.size(); ++i)
                if (wedges_[i].parent == i) shadeFan(i);
        }
    }

    /// Leaves out faces with no area, which are never seen and keep whatever normal their vertex gets.
    void gatherWedges(std::span<const std::uint32_t> corners) {
        wedges_.clear();
        for (const std::uint32_t corner : corners) {
            const std::uint32_t next = nextCorner(corner), previous = previousCorner(corner);
            const glm::dvec3 out = positionAt(next) - positionAt(corner),
                             in = positionAt(previous) - positionAt(corner);
            const glm::dvec3 normal = glm::cross(out, in);
            const double length = glm::length(normal);
            if (length == 0) continue;
            const auto index = static_cast<std::uint32_t>(wedges_.size());
            wedges_.push_back({corner, placeAt(next), placeAt(previous), normal * (1 / length),
                               length * cornerAngle(length, glm::dot(out, in)), index,
                               std::exchange(lastWedgeFrom_[placeAt(previous)], index)});
        }
    }

    [[nodiscard]] std::uint32_t rootOf(std::uint32_t wedge) {
        while (wedges_[wedge].parent != wedge) wedge = wedges_[wedge].parent = wedges_[wedges_[wedge].parent].parent;
        return wedge;
    }

    void joinFans() {
        // A surface has one face across each edge. The cap keeps a pile of faces on one edge from taking square time.
        constexpr int mostNeighbours = 8;
        for (std::uint32_t i = 0; i < wedges_.size(); ++i) {
            std::uint32_t other = lastWedgeFrom_[wedges_[i].nextPlace];
            for (int seen = 0; other != noIndex && seen < mostNeighbours; ++seen, other = wedges_[other].sameEdge) {
                if (glm::dot(wedges_[i].normal, wedges_[other].normal) < leastCosine_) continue;
                const std::uint32_t root = rootOf(other);
                wedges_[rootOf(i)].parent = root;
            }
        }
        for (std::uint32_t i = 0; i < wedges_.size(); ++i) {
            lastWedgeFrom_[wedges_[i].previousPlace] = noIndex;
            if (const std::uint32_t root = rootOf(i); root != i)
                wedges_[i].sameFan = std::exchange(wedges_[root].sameFan, i);
        }
    }

    void shadeFan(std::uint32_t root) {
        glm::dvec3 sum(0);
        for (std::uint32_t i = root; i != noIndex; i = wedges_[i].sameFan) sum += wedges_[i].normal * wedges_[i].weight;
        const std::optional<glm::dvec3> average = direction(sum);

        // Round the tip of a cone every edge is smooth, yet the average suits no face. Those keep their own normals.
        const auto suits = [&](const Wedge& wedge) {
            return average && glm::dot(*average, wedge.normal) >= leastCosine_;
        };
        bool suitsAll = true;
        for (std::uint32_t i = root; i != noIndex; i = wedges_[i].sameFan) {
            if (suits(wedges_[i]))
                setNormal(wedges_[i].corner, wedges_[root].corner, *average);
            else
                suitsAll = false;
        }
        for (std::uint32_t i = root; !suitsAll && i != noIndex; i = wedges_[i].sameFan)
            if (!suits(wedges_[i])) setNormal(wedges_[i].corner, nextCorner(wedges_[i].corner), wedges_[i].normal);
    }

    /// `group` is any number that no other normal at this place has.
    void setNormal(std::uint32_t corner, std::uint32_t group, const glm::vec3& normal) {
        shared_.splitter.set(lane_, corner, group, [&] { return normal; });
    }

    Shared& shared_;
    std::span<const glm::vec3> positions_;
    std::span<const std::uint32_t> indices_, placeOf_;
    double leastCosine_;
    std::size_t lane_, begin_, count_;
    /// The faces round the place in hand and, by the place that each one's incoming edge starts from, the last of them.
    std::vector<Wedge> wedges_;
    std::vector<std::uint32_t> lastWedgeFrom_;
};

} // namespace

void generateNormals(MeshData& mesh, float creaseDegrees) {
    validate(mesh);
    if (mesh.primitive != Primitive::Triangles)
        fail(ErrorCode::InvalidArgument, "normals can be generated only for triangles");
    if (!(creaseDegrees >= 0)) fail(ErrorCode::InvalidArgument, "a crease angle cannot be ", creaseDegrees);

    // Every thread reads all of the indices, so more than a few gain nothing.
    const std::size_t wanted = std::min<std::size_t>(mesh.indices.size() / 300'000, 8);
    const std::size_t lanes = wanted > 1 ? std::clamp<std::size_t>(threadLimit(), 1, wanted) : 1;
    PlaceRange::Shared shared{
        mesh, std::min(creaseDegrees, 180.0f), classifyVertices(mesh), {mesh, mesh.normals, lanes}};
    mesh.normals = largeArray<glm::vec3>(mesh.positions.size());
    const std::size_t places = shared.places.firstVertex.size();
    parallelFor(lanes, [&](std::size_t lane) {
        PlaceRange(shared, lane, places * lane / lanes, places * (lane + 1) / lanes).run(mesh.normals);
    });
    shared.splitter.apply();
}

} // namespace sheaf
