#include "sample_files.hpp"

#include <sheaf/geometry/processing.hpp>
#include <sheaf/resource/mesh.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <fstream>
#include <sstream>

namespace {

using sheaf::MeshData;

static_assert(std::endian::native == std::endian::little, "the binary files are written as they lie in memory");

template <class T>
void put(std::ostream& out, const T& value) {
    out.write(reinterpret_cast<const char*>(&value), sizeof(T));
}

template <class T>
void put(std::ostream& out, const std::vector<T>& values) {
    out.write(reinterpret_cast<const char*>(values.data()), static_cast<std::streamsize>(values.size() * sizeof(T)));
}

std::uint32_t count32(std::size_t count) {
    return static_cast<std::uint32_t>(count);
}

/// Hills with a sharp ridge every hundred cells, so that there are creases to find.
MeshData terrain(std::size_t triangles) {
    const auto cells =
        std::max(1U, static_cast<std::uint32_t>(std::lround(std::sqrt(static_cast<double>(triangles) / 2))));
    MeshData mesh;
    for (std::uint32_t z = 0; z <= cells; ++z) {
        for (std::uint32_t x = 0; x <= cells; ++x) {
            const double height = 5 * std::sin(x * 0.031) * std::cos(z * 0.023) + (x % 100 == 50 ? 2 : 0);
            mesh.positions.emplace_back(x * 0.0137, height * 0.0137, z * 0.0137);
            const std::uint32_t here = z * (cells + 1) + x, below = here + cells + 1;
            if (x < cells && z < cells)
                mesh.indices.insert(mesh.indices.end(), {here, below, below + 1, here, below + 1, here + 1});
        }
    }
    return mesh;
}

/// `nodes` nodes on a grid share the mesh.
void writeGlb(std::ostream& out, const MeshData& mesh, std::size_t nodes) {
    const std::size_t vertices = mesh.positions.size(), vectorBytes = 12 * vertices,
                      indexBytes = 4 * mesh.indices.size();
    const sheaf::Bounds bounds = sheaf::Mesh(mesh).bounds();
    std::ostringstream json;
    json << R"({"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0)";
    for (std::size_t i = 1; i < nodes; ++i) json << ',' << i;
    json << R"(]}],"nodes":[)";
    for (std::size_t i = 0; i < nodes; ++i)
        json << (i == 0 ? "" : ",") << R"({"mesh":0,"translation":[)" << i % 300 << ".25,0," << i / 300
             << R"(.75],"rotation":[0,0.6,0,0.8]})";
    json.precision(9);
    json << R"(],"meshes":[{"primitives":[{"attributes":{"POSITION":0,"NORMAL":1},"indices":2}]}],"accessors":[)"
         << R"({"bufferView":0,"componentType":5126,"type":"VEC3","count":)" << vertices << R"(,"min":[)"
         << bounds.min.x << ',' << bounds.min.y << ',' << bounds.min.z << R"(],"max":[)" << bounds.max.x << ','
         << bounds.max.y << ',' << bounds.max.z << R"(]},{"bufferView":1,"componentType":5126,"type":"VEC3","count":)"
         << vertices << R"(},{"bufferView":2,"componentType":5125,"type":"SCALAR","count":)" << mesh.indices.size()
         << R"(}],"bufferViews":[{"buffer":0,"byteLength":)" << vectorBytes << R"(},{"buffer":0,"byteOffset":)"
         << vectorBytes << R"(,"byteLength":)" << vectorBytes << R"(},{"buffer":0,"byteOffset":)" << 2 * vectorBytes
         << R"(,"byteLength":)" << indexBytes << R"(}],"buffers":[{"byteLength":)" << 2 * vectorBytes + indexBytes
         << "}]}";
    std::string text = std::move(json).str();
    text.resize((text.size() + 3) / 4 * 4, ' ');

    out << "glTF";
    for (const std::size_t word : {std::size_t{2}, 28 + text.size() + 2 * vectorBytes + indexBytes, text.size()})
        put(out, count32(word));
    out << "JSON" << text;
    put(out, count32(2 * vectorBytes + indexBytes));
    out.write("BIN\0", 4);
    put(out, mesh.positions);
    put(out, mesh.normals);
    put(out, mesh.indices);
}

void writeMesh(std::ostream& out, const MeshData& mesh) {
    constexpr std::uint32_t positionAndNormal = 3;
    put(out, count32(mesh.positions.size()));
    put(out, positionAndNormal);
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        put(out, mesh.positions[i]);
        put(out, mesh.normals[i]);
    }
    put(out, count32(mesh.indices.size()));
    put(out, mesh.indices);
}

void writeObj(std::ostream& out, const MeshData& mesh) {
    out << std::fixed;
    for (const glm::vec3& p : mesh.positions) out << "v " << p.x << ' ' << p.y << ' ' << p.z << '\n';
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3)
        out << "f " << mesh.indices[i] + 1 << ' ' << mesh.indices[i + 1] + 1 << ' ' << mesh.indices[i + 2] + 1 << '\n';
}

void writePly(std::ostream& out, const MeshData& mesh) {
    out << "ply\nformat binary_little_endian 1.0\nelement vertex " << mesh.positions.size()
        << "\nproperty float x\nproperty float y\nproperty float z\nelement face " << mesh.indices.size() / 3
        << "\nproperty list uchar uint vertex_indices\nend_header\n";
    put(out, mesh.positions);
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        if (i % 3 == 0) out.put(3);
        put(out, mesh.indices[i]);
    }
}

void writeStl(std::ostream& out, const MeshData& mesh) {
    out << std::string(80, ' ');
    put(out, count32(mesh.indices.size() / 3));
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](std::size_t k) { return mesh.positions[mesh.indices[i + k]]; };
        put(out, glm::normalize(glm::cross(corner(1) - corner(0), corner(2) - corner(0))));
        for (std::size_t k = 0; k < 3; ++k) put(out, corner(k));
        put(out, std::uint16_t{0});
    }
}

} // namespace

void writeSampleFiles(const std::filesystem::path& folder, std::size_t triangles, std::size_t nodes) {
    const MeshData bare = terrain(triangles);
    MeshData shaded = bare, tile = terrain(200);
    sheaf::generateNormals(shaded);
    sheaf::generateNormals(tile);

    const auto write = [&](const char* name, const auto& writer, const auto&... arguments) {
        std::ofstream out;
        out.exceptions(std::ios::failbit | std::ios::badbit);
        out.open(folder / name, std::ios::binary);
        writer(out, arguments...);
        out.close();
    };
    write("terrain.glb", writeGlb, shaded, std::size_t{1});
    write("terrain.mesh", writeMesh, shaded);
    write("terrain.obj", writeObj, bare);
    write("terrain.ply", writePly, bare);
    write("terrain.stl", writeStl, bare);
    write("nodes.glb", writeGlb, tile, nodes);
}
