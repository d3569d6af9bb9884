#pragma once

#include "loaders/import_fixture.hpp"

#include <map>

namespace sheaf::test {

/// The text of one of the sample files, to be changed.
inline std::string sample(const std::filesystem::path& path) {
    return readFile(std::filesystem::path(SHEAF_TEST_DATA) / "cases" / path);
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
