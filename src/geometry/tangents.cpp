#include <sheaf/geometry/processing.hpp>

#include "core/large_array.hpp"
#include "core/text.hpp"
#include "geometry/corners.hpp"
#include "geometry/fans.hpp"
#include "geometry/vertex_splitter.hpp"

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

struct FaceTangent {
    /// Zero if the face has none.
    glm::vec3 towardsU{0};
    Handedness handedness = Handedness::Open;
};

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

glm::dvec3 edgeBetween(const MeshData& mesh, std::uint32_t from, std::uint32_t to) {
    return glm::dvec3(mesh.positions[mesh.indices[to]]) - glm::dvec3(mesh.positions[mesh.indices[from]]);
}

FaceTangent faceTangent(const MeshData& mesh, std::span<const glm::vec2> uvs, std::uint32_t first) {
    const glm::dvec2 origin = uvs[mesh.indices[first]];
    const glm::dvec2 uv1 = glm::dvec2(uvs[mesh.indices[first + 1]]) - origin;
    const glm::dvec2 uv2 = glm::dvec2(uvs[mesh.indices[first + 2]]) - origin;
    const double uvArea = uv1.x * uv2.y - uv1.y * uv2.x;
    if (!std::isnormal(uvArea) || isCollapsed(mesh, first)) return {};
    const auto towardsU =
        direction(edgeBetween(mesh, first, first + 1) * uv2.y - edgeBetween(mesh, first, first + 2) * uv1.y);
    if (!towardsU) return {};
    return uvArea > 0 ? FaceTangent{*towardsU, Handedness::Right} : FaceTangent{-*towardsU, Handedness::Left};
}

class TangentMaker {
public:
    TangentMaker(MeshData& mesh, int uvSet)
        : mesh_(mesh), classes_(classifyVertices(mesh, std::array<Attribute, 2>{mesh.normals, mesh.uvs[uvSet]})),
          links_(linkFans(mesh, classes_)), isTaken_(mesh.indices.size()),
          ofClass_(largeArray(classes_.firstVertex.size(), noIndex)) {
        reserveLarge(faces_, mesh.indices.size() / 3);
        for (std::uint32_t first = 0; first < mesh.indices.size(); first += 3)
            faces_.push_back(faceTangent(mesh, mesh.uvs[uvSet], first));
    }

    void run() {
        // A `w` of 0 marks a vertex that has no tangent yet.
        mesh_.tangents = largeArray(mesh_.positions.size(), glm::vec4(0));
        VertexSplitter<glm::vec4> splitter(mesh_, mesh_.tangents);
        for (std::uint32_t seed = 0; seed < mesh_.indices.size(); ++seed) {
            if (isTaken_[seed] || faces_[seed / 3].towardsU == glm::vec3(0)) continue;
            gatherFan(seed);
            const glm::vec4 tangent = fanTangent();
            for (const std::uint32_t corner : fan_) splitter.set(0, corner, seed, [&] { return tangent; });
            std::uint32_t& firstOfClass = ofClass_[classes_.classOf[mesh_.indices[seed]]];
            if (firstOfClass == noIndex) firstOfClass = mesh_.indices[seed];
        }
        fillGaps();
        splitter.apply();
    }

private:
    /// Goes both ways round the vertex of `seed`.
    void gatherFan(std::uint32_t seed) {
        const Handedness handedness = faces_[seed / 3].handedness;
        fan_.assign(1, seed);
        isTaken_[seed] = 1;
        for (const auto way : {&FanLink::following, &FanLink::preceding}) {
            for (std::uint32_t at = links_[seed].*way; at != noIndex && !isTaken_[at]; at = links_[at].*way) {
                Handedness& own = faces_[at / 3].handedness;
                if (own == Handedness::Open) own = handedness;
                if (own != handedness) break;
                fan_.push_back(at);
                isTaken_[at] = 1;
            }
        }
    }

    [[nodiscard]] glm::vec4 fanTangent() const {
        const glm::dvec3 normal = unitNormal(mesh_, mesh_.indices[fan_[0]]);
        glm::dvec3 sum(0);
        for (const std::uint32_t corner : fan_) {
            const auto tangent = direction(project(faces_[corner / 3].towardsU, normal));
            if (!tangent) continue;
            const glm::dvec3 out = edgeBetween(mesh_, corner, nextCorner(corner));
            const glm::dvec3 in = edgeBetween(mesh_, corner, previousCorner(corner));
            const double sine = std::abs(glm::dot(glm::cross(out, in), normal));
            const double cosine = glm::dot(project(out, normal), in);
            sum += *tangent * (sine == 0 && cosine < 0 ? std::numbers::pi : cornerAngle(sine, cosine));
        }
        // What is left of tangents that cancel out is rounding error.
        return {glm::dot(sum, sum) > 1e-16 ? glm::normalize(project(sum, normal)) : anyTangent(normal),
                faces_[fan_[0] / 3].handedness == Handedness::Left ? -1 : 1};
    }

    /// Vertices of degenerate faces alone take the tangent of an equal vertex, if there is one.
    void fillGaps() {
        for (std::uint32_t vertex = 0; vertex < mesh_.positions.size(); ++vertex) {
            if (mesh_.tangents[vertex].w != 0) continue;
            const std::uint32_t equal = ofClass_[classes_.classOf[vertex]];
            mesh_.tangents[vertex] =
                equal != noIndex ? mesh_.tangents[equal] : glm::vec4(anyTangent(unitNormal(mesh_, vertex)), 1);
        }
    }

    MeshData& mesh_;
    VertexClasses classes_;
    std::vector<FanLink> links_;
    std::vector<FaceTangent> faces_;
    /// By corner: whether it is in a fan yet.
    std::vector<std::uint8_t> isTaken_;
    /// By class: the first of its vertices that got a tangent.
    std::vector<std::uint32_t> ofClass_;
    /// The corners of the fan in hand.
    std::vector<std::uint32_t> fan_;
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
