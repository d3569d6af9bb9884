#include <sheaf/geometry/processing.hpp>

#include "core/text.hpp"
#include "geometry/corners.hpp"
#include "geometry/vertices.hpp"

#include <numeric>
#include <utility>

// Normals belong to places, that is, distinct positions, so that seams and unwelded triangles are smoothed across.
// A face counts by its area and its angle at the place: large flat faces stay flat beside their small fillets.
//
// Most places of most meshes have no crease, and two passes over the triangles settle them. Only the others are taken
// apart into fans, the runs of faces that are joined by smooth edges.
namespace sheaf {
namespace {

/// The least cosine that counts as within `degrees`, allowing for rounded positions.
double leastCosine(double degrees) {
    return std::cos(glm::radians(degrees)) - 1e-6;
}

class NormalGenerator {
public:
    NormalGenerator(MeshData& mesh, double creaseDegrees)
        : mesh_(mesh), creaseDegrees_(creaseDegrees), leastCosine_(leastCosine(creaseDegrees)),
          places_(classifyVertices(mesh.positions)), splitter_(mesh) {}

    void run() {
        const std::vector<glm::vec3> averages = averageNormals();
        const std::vector<std::uint8_t> isCreased = findCreases(averages);
        mesh_.normals.clear();
        mesh_.normals.reserve(mesh_.positions.size());
        for (const std::uint32_t place : places_.classOf)
            mesh_.normals.push_back(averages[place] == glm::vec3(0) ? glm::vec3(0, 1, 0) : averages[place]);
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

    [[nodiscard]] glm::dvec3 positionAt(std::uint32_t corner) const { return mesh_.positions[mesh_.indices[corner]]; }
    [[nodiscard]] std::uint32_t placeAt(std::uint32_t corner) const { return places_.classOf[mesh_.indices[corner]]; }
    [[nodiscard]] std::size_t placeCount() const { return places_.firstVertex.size(); }

    /// Zero where the faces have no area or cancel out.
    [[nodiscard]] std::vector<glm::vec3> averageNormals() const {
        std::vector<glm::dvec3> sums(placeCount(), glm::dvec3(0));
        for (std::uint32_t first = 0; first < mesh_.indices.size(); first += 3) {
            const glm::dvec3 a = positionAt(first), b = positionAt(first + 1), c = positionAt(first + 2);
            const glm::dvec3 normal = glm::cross(b - a, c - a);
            const double length = glm::length(normal);
            sums[placeAt(first)] += normal * cornerAngle(length, glm::dot(b - a, c - a));
            sums[placeAt(first + 1)] += normal * cornerAngle(length, glm::dot(c - b, a - b));
            sums[placeAt(first + 2)] += normal * cornerAngle(length, glm::dot(a - c, b - c));
        }
        std::vector<glm::vec3> averages;
        averages.reserve(sums.size());
        for (const glm::dvec3& sum : sums) averages.emplace_back(direction(sum).value_or(glm::dvec3(0)));
        return averages;
    }

    /// Faces that are all within half the crease angle of their average are within the whole of it of each other.
    [[nodiscard]] std::vector<std::uint8_t> findCreases(std::span<const glm::vec3> averages) const {
        const double least = std::max(leastCosine(creaseDegrees_ / 2), 1e-3);
        std::vector<std::uint8_t> isCreased(placeCount());
        for (std::uint32_t first = 0; first < mesh_.indices.size(); first += 3) {
            const glm::dvec3 a = positionAt(first);
            const glm::dvec3 normal = glm::cross(positionAt(first + 1) - a, positionAt(first + 2) - a);
            const double threshold = least * glm::length(normal);
            for (std::uint32_t corner = first; corner < first + 3; ++corner) {
                const std::uint32_t place = placeAt(corner);
                if (glm::dot(normal, glm::dvec3(averages[place])) < threshold) isCreased[place] = 1;
            }
        }
        return isCreased;
    }

    void splitCreases(std::span<const std::uint8_t> isCreased) {
        // A counting sort of the corners by place.
        const auto cornerTotal = static_cast<std::uint32_t>(mesh_.indices.size());
        std::vector<std::uint32_t> ends(placeCount() + 1);
        for (std::uint32_t corner = 0; corner < cornerTotal; ++corner)
            ends[placeAt(corner) + 1] += isCreased[placeAt(corner)];
        std::partial_sum(ends.begin(), ends.end(), ends.begin());
        std::vector<std::uint32_t> corners(ends.back());
        for (std::uint32_t corner = 0; corner < cornerTotal; ++corner)
            if (const std::uint32_t place = placeAt(corner); isCreased[place]) corners[ends[place]++] = corner;

        lastWedgeFrom_.assign(placeCount(), noIndex);
        std::uint32_t start = 0;
        for (std::size_t place = 0; place < placeCount(); start = ends[place++]) {
            if (start == ends[place]) continue;
            gatherWedges(std::span(corners).subspan(start, ends[place] - start));
            joinFans();
            for (std::uint32_t i = 0; i < wedges_.size(); ++i)
                if (wedges_[i].parent == i) shadeFan(i);
        }
        splitter_.apply(&mesh_.normals);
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
        const std::uint32_t vertex = splitter_.vertexFor(corner, group);
        if (vertex == mesh_.normals.size()) mesh_.normals.emplace_back();
        mesh_.normals[vertex] = normal;
    }

    MeshData& mesh_;
    double creaseDegrees_, leastCosine_;
    VertexClasses places_;
    VertexSplitter splitter_;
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
    NormalGenerator(mesh, std::min(creaseDegrees, 180.0f)).run();
}

} // namespace sheaf
