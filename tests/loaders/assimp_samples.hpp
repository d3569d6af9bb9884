#pragma once

#include "loaders/import_fixture.hpp"

#include <charconv>
#include <map>

namespace sheaf::test {

/// The text of one of the sample files, to be changed.
inline std::string sample(const std::filesystem::path& path) {
    return readFile(std::filesystem::path(SHEAF_TEST_DATA) / "cases" / path);
}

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

/// A 3MF package with one triangle. `unit` is an attribute of its model, or empty.
inline std::string threeMf(const std::string& unit) {
    return zip({{"_rels/.rels", R"(<Relationships><Relationship Target="/3D/a.model" Id="r" Type=")"
                                R"(http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>)"},
                {"3D/a.model",
                 "<model " + unit +
                     R"(><resources><object id="1" type="model"><mesh><vertices>)"
                     R"(<vertex x="0" y="0" z="0"/><vertex x="2" y="0" z="0"/><vertex x="0" y="0" z="2"/></vertices>)"
                     R"(<triangles><triangle v1="0" v2="1" v3="2"/></triangles></mesh></object></resources>)"
                     R"(<build><item objectid="1"/></build></model>)"}});
}

} // namespace sheaf::test
