#include <sheaf/geometry/processing.hpp>

#include "core/large_array.hpp"
#include "core/text.hpp"
#include "geometry/corners.hpp"
#include "geometry/fans.hpp"
#include "geometry/vertex_splitter.hpp"

#include <ranges>

// This follows the rules of MikkTSpace, against which normal maps are baked:
//
// - Vertices that agree in position, normal and UV are one.
// - The faces round a vertex share a tangent as far as they are joined by edges, and their UVs are all mirrored or all
// not.
// - Each face's tangent is projected on to the vertex's normal plane, scaled to unit length, and weighted by the
//   corner's angle in that plane.
// - A face with no area in UV space adds nothing, and goes with the first fan that reaches it.
namespace sheaf {
namespace {

enum class Handedness : std::uint8_t { Right, Left, Open };

/// What a face's UVs say.
struct FaceMapping {
    Handedness handedness = Handedness::Open;
    /// If not, its handedness is that of the fan which took it.
    bool hasTangent = false;
};

double signOf(Handedness handedness) {
    return handedness == Handedness::Left ? -1 : 1;
}

glm::dvec3 project(const glm::dvec3& vector, const glm::dvec3& normal) {
    return vector - normal * glm::dot(normal, vector);
}

glm::dvec3 unitNormal(const MeshData& mesh, std::uint32_t vertex) {
    return direction(mesh.normals[vertex]).value_or(glm::dvec3(0, 1, 0));
}

/// For vertices whose faces have no extent in UV space.
glm::dvec3 anyTangent(const glm::dvec3& normal) {
    return glm::normalize(project(std::abs(normal.x) < 0.9 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 0, -1), normal));
}

class TangentMaker {
public:
    TangentMaker(MeshData& mesh, int uvSet)
        : mesh_(mesh), uvs_(mesh.uvs[uvSet]),
          classes_(classifyVertices(mesh, std::array<Attribute, 2>{mesh.normals, mesh.uvs[uvSet]})) {}

    void run() {
        mapFaces();
        findFans();
        sumFans();
        setTangents();
    }

private:
    struct Fan {
        std::uint32_t vertex; ///< Any of its equal ones.
        Handedness handedness;
        glm::vec3 sum{0};
    };

    [[nodiscard]] glm::dvec3 positionAt(std::uint32_t corner) const { return mesh_.positions[mesh_.indices[corner]]; }

    /// From a face's first corner to each of the others.
    [[nodiscard]] glm::dmat2 uvEdges(std::uint32_t first) const {
        const auto uvAt = [&](std::uint32_t corner) { return glm::dvec2(uvs_[mesh_.indices[corner]]); };
        return {uvAt(first + 1) - uvAt(first), uvAt(first + 2) - uvAt(first)};
    }

    void mapFaces() {
        faces_.resize(mesh_.indices.size() / 3);
        for (std::uint32_t first = 0; first < mesh_.indices.size(); first += 3) {
            const double uvArea = glm::determinant(uvEdges(first));
            if (std::isnormal(uvArea) && !isCollapsed(mesh_, first))
                faces_[first / 3] = {uvArea > 0 ? Handedness::Right : Handedness::Left, true};
        }
    }

    void findFans() {
        const std::vector<FanLink> links = linkFans(mesh_, classes_);
        fanOf_ = largeArray(mesh_.indices.size(), noIndex);
        reserveLarge(fans_, classes_.firstVertex.size());
        for (std::uint32_t seed = 0; seed < mesh_.indices.size(); ++seed) {
            if (fanOf_[seed] != noIndex || !faces_[seed / 3].hasTangent) continue;
            const auto fan = fanOf_[seed] = static_cast<std::uint32_t>(fans_.size());
            const Handedness handedness = faces_[seed / 3].handedness;
            fans_.push_back({mesh_.indices[seed], handedness});
            for (const auto way : {&FanLink::following, &FanLink::preceding}) {
                for (std::uint32_t at = links[seed].*way; at != noIndex && fanOf_[at] == noIndex; at = links[at].*way) {
                    Handedness& own = faces_[at / 3].handedness;
                    if (own == Handedness::Open) own = handedness;
                    if (own != handedness) break;
                    fanOf_[at] = fan;
                }
            }
        }
    }

    void sumFans() {
        std::vector<glm::vec3> normals;
        reserveLarge(normals, fans_.size());
        for (const Fan& fan : fans_) normals.emplace_back(unitNormal(mesh_, fan.vertex));

        for (std::uint32_t first = 0; first < mesh_.indices.size(); first += 3) {
            const auto [handedness, hasTangent] = faces_[first / 3];
            if (!hasTangent) continue;
            const glm::dvec3 a = positionAt(first), b = positionAt(first + 1), c = positionAt(first + 2);
            const std::array edges{b - a, c - b, a - c, b - a};
            const glm::dmat2 uv = uvEdges(first);
            const glm::dvec3 towardsU = ((b - a) * uv[1].y - (c - a) * uv[0].y) * signOf(handedness);
            const glm::dvec3 faceNormal = glm::cross(b - a, c - a);
            for (std::uint32_t side = 0; side < 3; ++side) {
                // The corner between this side and the next.
                const std::uint32_t fan = fanOf_[first + (side + 1) % 3];
                const glm::dvec3 normal = normals[fan];
                const auto tangent = direction(project(towardsU, normal));
                if (!tangent) continue;
                const double sine = std::abs(glm::dot(faceNormal, normal));
                const double cosine = -glm::dot(project(edges[side + 1], normal), edges[side]);
                fans_[fan].sum += *tangent * (sine == 0 && cosine < 0 ? std::numbers::pi : cornerAngle(sine, cosine));
            }
        }
    }

    [[nodiscard]] glm::vec4 tangentOf(const Fan& fan) const {
        const glm::dvec3 normal = unitNormal(mesh_, fan.vertex), sum = project(fan.sum, normal);
        // What is left of tangents that cancel out is rounding error.
        return {glm::dot(sum, sum) > 1e-12 ? glm::normalize(sum) : anyTangent(normal), signOf(fan.handedness)};
    }

    void setTangents() {
        // A vertex keeps the first fan that its corners are in. The few corners in others are set afterwards, fan by
        // fan.
        auto fanOfVertex = largeArray(mesh_.positions.size(), noIndex);
        std::vector<std::pair<std::uint32_t, std::uint32_t>> fansAndCorners;
        mesh_.tangents = largeArray<glm::vec4>(mesh_.positions.size());
        VertexSplitter<glm::vec4> splitter(mesh_, mesh_.tangents);
        const auto set = [&](std::uint32_t fan, std::uint32_t corner) {
            splitter.set(0, corner, fan, [&] { return tangentOf(fans_[fan]); });
        };
        for (std::uint32_t corner = 0; corner < mesh_.indices.size(); ++corner) {
            const std::uint32_t fan = fanOf_[corner];
            std::uint32_t& kept = fanOfVertex[mesh_.indices[corner]];
            if (fan == kept || fan == noIndex) continue;
            if (kept == noIndex)
                set(kept = fan, corner);
            else
                fansAndCorners.emplace_back(fan, corner);
        }
        std::ranges::sort(fansAndCorners);
        for (const auto& [fan, corner] : fansAndCorners) set(fan, corner);
        if (std::ranges::find(fanOfVertex, noIndex) != fanOfVertex.end()) fillGaps(fanOfVertex);
        splitter.apply();
    }

    /// Vertices of degenerate faces alone take the tangent of an equal vertex, if there is one.
    void fillGaps(std::span<const std::uint32_t> fanOfVertex) {
        std::vector<const Fan*> firstOfClass(classes_.firstVertex.size());
        for (const Fan& fan : std::views::reverse(fans_)) firstOfClass[classes_.classOf[fan.vertex]] = &fan;
        for (std::uint32_t vertex = 0; vertex < mesh_.positions.size(); ++vertex) {
            if (fanOfVertex[vertex] != noIndex) continue;
            const Fan* equal = firstOfClass[classes_.classOf[vertex]];
            mesh_.tangents[vertex] = tangentOf(equal ? *equal : Fan{vertex, Handedness::Right});
        }
    }

    MeshData& mesh_;
    std::span<const glm::vec2> uvs_;
    VertexClasses classes_;
    std::vector<FaceMapping> faces_;
    std::vector<Fan> fans_;
    /// By corner. One of a degenerate face may be in none.
    std::vector<std::uint32_t> fanOf_;
};

} // namespace

void generateTangents(MeshData& mesh, int uvSet) {
    validate(mesh);
    if (uvSet != 0 && uvSet != 1) fail(ErrorCode::InvalidArgument, "there is no UV set ", uvSet, "; there are 0 and 1");
    if (mesh.primitive != Primitive::Triangles || mesh.normals.size() != mesh.positions.size() ||
        mesh.uvs[uvSet].size() != mesh.positions.size())
        fail(ErrorCode::InvalidArgument, "tangents can be generated only for triangles with normals and UV set ",
             uvSet);
    TangentMaker(mesh, uvSet).run();
}

} // namespace sheaf
