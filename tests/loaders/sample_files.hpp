#pragma once

#include "loaders/import_fixture.hpp"

#include <charconv>
#include <map>

namespace sheaf::test {

/// The text of one of the sample files, to be changed.
inline std::string sample(const std::filesystem::path& path) {
    return readFile(std::filesystem::path(SHEAF_TEST_DATA) / "cases" / path);
}

inline constexpr const char* triangleAse = R"(*3DSMAX_ASCIIEXPORT 200
*MATERIAL_LIST { *MATERIAL_COUNT 1 *MATERIAL 0 { *MATERIAL_NAME "red" *MATERIAL_DIFFUSE 1 0 0 } }
*GEOMOBJECT {
 *NODE_NAME "sail"
 *MESH {
  *MESH_NUMVERTEX 3
  *MESH_NUMFACES 1
  *MESH_VERTEX_LIST {
   *MESH_VERTEX 0 0 0 0
   *MESH_VERTEX 1 1 0 0
   *MESH_VERTEX 2 0 0 1
  }
  *MESH_FACE_LIST {
   *MESH_FACE 0: A: 0 B: 1 C: 2 AB: 1 BC: 1 CA: 1 *MESH_SMOOTHING 1 *MESH_MTLID 0
  }
 }
 *MATERIAL_REF 0
}
)";

/// With three decimals, in every locale.
inline std::string decimal(double number) {
    std::array<char, 32> digits{};
    return {digits.data(),
            std::to_chars(digits.data(), digits.data() + digits.size(), number, std::chars_format::fixed, 3).ptr};
}

/// A line for each point.
inline std::string decimals(const std::vector<glm::dvec3>& points) {
    std::string text;
    for (const glm::dvec3& point : points)
        text += decimal(point.x) + " " + decimal(point.y) + " " + decimal(point.z) + "\n";
    return text;
}

/// A Collada file with one node "n", whose mesh has the source "p" and the vertices "v".
inline std::string colladaMesh(const std::vector<glm::dvec3>& positions, const std::string& faces,
                               const std::string& transform = "") {
    return "<?xml version='1.0'?><COLLADA version='1.4.1'><library_geometries><geometry id='g'><mesh><source id='p'>"
           "<float_array id='a' count='" +
           std::to_string(3 * positions.size()) + "'>" + decimals(positions) +
           "</float_array><technique_common><accessor source='#a' stride='3' count='" +
           std::to_string(positions.size()) +
           "'><param name='X' type='float'/><param name='Y' type='float'/><param name='Z' type='float'/></accessor>"
           "</technique_common></source><vertices id='v'><input semantic='POSITION' source='#p'/></vertices>" +
           faces + "</mesh></geometry></library_geometries><library_visual_scenes><visual_scene id='s'><node id='n'>" +
           transform +
           "<instance_geometry url='#g'/></node></visual_scene></library_visual_scenes>"
           "<scene><instance_visual_scene url='#s'/></scene></COLLADA>";
}

/// Faces for `colladaMesh` that take its positions in order.
inline std::string colladaTriangles(int count) {
    std::string text =
        "<triangles count='" + std::to_string(count) + "'><input semantic='VERTEX' source='#v' offset='0'/><p>";
    for (int i = 0; i < 3 * count; ++i) text += std::to_string(i) + " ";
    return text + "</p></triangles>";
}

/// A deflate stream that stores `bytes` as they are.
inline std::string deflated(const std::string& bytes) {
    const auto size = static_cast<std::uint16_t>(bytes.size());
    return packed('\1', size, static_cast<std::uint16_t>(~size)) + bytes;
}

inline std::uint32_t crc32(std::string_view bytes) {
    std::uint32_t crc = ~0U;
    for (const char byte : bytes) {
        crc ^= static_cast<unsigned char>(byte);
        for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc & 1) * 0xEDB88320U;
    }
    return ~crc;
}

inline std::string zip(const std::map<std::string, std::string>& files) {
    const auto u16 = [](std::size_t value) { return static_cast<std::uint16_t>(value); };
    const auto u32 = [](std::size_t value) { return static_cast<std::uint32_t>(value); };
    std::string entries, directory;
    for (const auto& [name, contents] : files) {
        const std::string data = deflated(contents);
        const std::string fields = packed(u16(20), u16(0), u16(8), 0, crc32(contents), u32(data.size()),
                                          u32(contents.size()), u16(name.size()), u16(0));
        directory.append("PK\1\2")
            .append(packed(u16(20)))
            .append(fields)
            .append(packed(u16(0), 0, 0, u32(entries.size())))
            .append(name);
        entries.append("PK\3\4").append(fields).append(name).append(data);
    }
    return entries + directory + "PK\5\6" +
           packed(0, u16(files.size()), u16(files.size()), u32(directory.size()), u32(entries.size()), u16(0));
}

/// A Collada file in an archive, with any `others` beside it.
inline std::string zae(const std::string& collada, std::map<std::string, std::string> others = {}) {
    others.insert({{"manifest.xml", "<dae_root>a.dae</dae_root>"}, {"a.dae", collada}});
    return zip(others);
}

} // namespace sheaf::test
