#include <sheaf/geometry/processing.hpp>

#include "core/text.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace sheaf {
namespace {

template <class Element>
void checkLength(const std::vector<Element>& array, const MeshData& mesh, const char* name) {
    if (!array.empty() && array.size() != mesh.positions.size())
        fail(ErrorCode::InvalidArgument, "the mesh has ", mesh.positions.size(), " positions but ", array.size(), ' ',
             name);
}

/// Tests the exponent's bits, which needs no branch and holds under any floating-point compiler option.
bool isFinite(const glm::vec3& position) {
    const auto magnitude = [](float value) { return std::bit_cast<std::uint32_t>(value) & 0x7fffffffU; };
    return std::max({magnitude(position.x), magnitude(position.y), magnitude(position.z)}) < 0x7f800000U;
}

void checkIndices(const MeshData& mesh) {
    if (mesh.indices.size() % cornerCount(mesh.primitive) != 0)
        fail(ErrorCode::InvalidArgument, "the mesh has ", mesh.indices.size(), " indices, which is not a multiple of ",
             cornerCount(mesh.primitive));

    // No early exit, so that the loop is vectorised.
    const auto vertexCount = static_cast<std::uint32_t>(mesh.positions.size());
    std::uint32_t anyOutside = 0;
    for (const std::uint32_t index : mesh.indices) anyOutside |= static_cast<std::uint32_t>(index >= vertexCount);
    if (anyOutside == 0) return;
    const auto outside = std::ranges::find_if(mesh.indices, [&](std::uint32_t index) { return index >= vertexCount; });
    fail(ErrorCode::InvalidArgument, "index ", outside - mesh.indices.begin(), " names vertex ", *outside,
         " but the mesh has ", vertexCount, " vertices");
}

} // namespace

void validate(const MeshData& mesh) {
    if (std::max(mesh.positions.size(), mesh.indices.size()) >= std::numeric_limits<std::uint32_t>::max())
        fail(ErrorCode::LimitExceeded, "the mesh has more vertices or indices than 32 bits can count; split it");
    checkLength(mesh.normals, mesh, "normals");
    checkLength(mesh.tangents, mesh, "tangents");
    checkLength(mesh.colors, mesh, "colours");
    for (const auto& set : mesh.uvs) checkLength(set, mesh, "UVs");
    for (const auto& set : mesh.influences) checkLength(set, mesh, "joint influences");
    for (const MorphTarget& target : mesh.morphTargets) {
        checkLength(target.positions, mesh, "morph target positions");
        checkLength(target.normals, mesh, "morph target normals");
        checkLength(target.tangents, mesh, "morph target tangents");
    }
    checkIndices(mesh);
    const auto broken = std::ranges::find_if_not(mesh.positions, [](const glm::vec3& p) { return isFinite(p); });
    if (broken != mesh.positions.end())
        fail(ErrorCode::InvalidArgument, "the position of vertex ", broken - mesh.positions.begin(), " is not finite");
}

} // namespace sheaf
