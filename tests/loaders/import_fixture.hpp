#pragma once

#include "support/resource_fixture.hpp"
#include "support/test.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace sheaf::test {

/// Loads models, and looks at them as they stand in the world.
struct ImportFixture : ResourceFixture {
    struct PlacedPart : MeshPart {
        Transform world;
    };
    struct Corner {
        glm::dvec3 position;
        glm::vec3 normal{0};
        glm::vec2 uv{0};
        glm::vec4 color{1};
    };

    /// Writes a file to the folder and loads it as `model`.
    void load(const std::filesystem::path& name, std::string_view contents, const LoadOptions& options = {}) {
        model.reset();
        parts.clear();
        worlds.clear();
        warnings.clear();
        model = resources.load<Model>(folder.write(name, contents), options);
        for (const ModelNode& node : model->data().nodes) {
            worlds.push_back(node.parent ? worlds[*node.parent] * node.transform : node.transform);
            if (!node.geometry) continue;
            for (const MeshPart& part : model->data().geometries[*node.geometry].parts)
                parts.push_back({part, worlds.back()});
        }
    }

    void checkRefused(const std::filesystem::path& name, std::string_view contents, ErrorCode code,
                      std::initializer_list<std::string_view> words) {
        CAPTURE(contents.substr(0, 400));
        checkError([&] { load(name, contents); }, code, words);
    }

    [[nodiscard]] std::vector<Corner> corners(Primitive primitive = Primitive::Triangles) const {
        std::vector<Corner> all;
        for (const PlacedPart& part : parts) {
            const MeshData& data = part.mesh->data();
            if (data.primitive != primitive) continue;
            for (const std::uint32_t index : part.indices()) {
                Corner& corner = all.emplace_back(Corner{part.world.apply(data.positions[index])});
                if (!data.normals.empty()) corner.normal = data.normals[index];
                if (!data.uvs[0].empty()) corner.uv = data.uvs[0][index];
                if (!data.colors.empty()) corner.color = data.colors[index];
            }
        }
        return all;
    }

    /// Of the triangles as seen from +Z: those that face it, and those that face away.
    [[nodiscard]] glm::dvec2 frontAndBackArea() const {
        const std::vector<Corner> all = corners();
        glm::dvec2 areas(0);
        for (std::size_t i = 0; i < all.size(); i += 3) {
            const double area =
                glm::cross(all[i + 1].position - all[i].position, all[i + 2].position - all[i].position).z / 2;
            areas[area < 0] += std::abs(area);
        }
        return areas;
    }

    [[nodiscard]] Bounds bounds() const {
        Bounds all;
        for (const PlacedPart& part : parts) all.include(part.bounds().transformed(part.world));
        return all;
    }

    [[nodiscard]] const Material& material(std::size_t part = 0) const { return *parts.at(part).material; }
    [[nodiscard]] glm::vec4 value(std::string_view name, std::size_t part = 0) const {
        return material(part).get(name).components;
    }
    [[nodiscard]] bool warned(std::string_view word) const {
        return std::ranges::any_of(warnings,
                                   [&](const std::string& text) { return text.find(word) != std::string::npos; });
    }

    /// Saves a row of RGBA pixels as a PNG.
    void writeImage(const std::filesystem::path& name, const std::vector<std::array<std::uint8_t, 4>>& pixels) {
        resources.save(Image({static_cast<int>(pixels.size()), 1}, std::as_bytes(std::span(pixels))), at(name));
    }

    std::shared_ptr<Model> model;
    std::vector<Transform> worlds;
    std::vector<PlacedPart> parts;
};

/// The bytes of some numbers, one after another.
template <std::endian Order = std::endian::little, class... Numbers>
std::string packed(Numbers... numbers) {
    const auto bytesOf = [](auto number) {
        auto bytes = std::bit_cast<std::array<char, sizeof number>>(number);
        if (Order != std::endian::native) std::ranges::reverse(bytes);
        return std::string(bytes.begin(), bytes.end());
    };
    return (bytesOf(numbers) + ...);
}

/// `text` with every `from` changed to `to`.
inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

/// ASCII text as Windows saves it when told "Unicode".
inline std::string asUtf16(std::string_view text) {
    std::string wide = "\xFF\xFE";
    for (const char c : text) wide += {c, '\0'};
    return wide;
}

/// The sRGB value 0.5, as a linear one.
inline constexpr float halfGrey = 0.21404f;

} // namespace sheaf::test
