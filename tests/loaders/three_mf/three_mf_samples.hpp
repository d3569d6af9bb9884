#pragma once

#include "loaders/sample_files.hpp"

#include <sheaf/core/color.hpp>

namespace sheaf::test {

/// Builds 3MF packages and loads them.
struct ThreeMfFixture : ImportFixture {
    /// A square from (0, 0, 0) to (1, 0, 1), which faces +Z once Y is up. The arguments are attributes: the object's,
    /// and those of the triangles below and above its diagonal.
    static std::string square(int id, const std::string& object = "", const std::string& first = "",
                              const std::string& second = "") {
        return "<object id='" + std::to_string(id) + "' " + object +
               "><mesh><vertices><vertex x='0' y='0' z='0'/><vertex x='1' y='0' z='0'/><vertex x='1' y='0' z='1'/>"
               "<vertex x='0' y='0' z='1'/></vertices><triangles><triangle v1='0' v2='1' v3='2' " +
               first + "/><triangle v1='0' v2='2' v3='3' " + second + "/></triangles></mesh></object>";
    }

    static std::string modelOf(const std::string& objects, const std::string& build = "<item objectid='1'/>",
                               const std::string& attributes = "unit='meter'") {
        return "<model xmlns='http://schemas.microsoft.com/3dmanufacturing/core/2015/02' "
               "xmlns:m='http://schemas.microsoft.com/3dmanufacturing/material/2015/02' "
               "xmlns:p='http://schemas.microsoft.com/3dmanufacturing/production/2015/06' " +
               attributes + "><resources>" + objects + "</resources><build>" + build + "</build></model>";
    }

    /// With `files` beside the root part.
    [[nodiscard]] std::string packageOf(const std::string& root) const {
        std::map<std::string, std::string> all = files;
        all["3D/3dmodel.model"] = root;
        return zip(all);
    }

    void loadModel(const std::string& root, const LoadOptions& options = {}) {
        load("a.3mf", packageOf(root), options);
    }

    void checkModelRefused(const std::string& root, ErrorCode code, std::initializer_list<std::string_view> words) {
        CAPTURE(root.substr(0, 1000));
        checkError([&] { loadModel(root); }, code, words);
    }

    /// Adds a PNG with one row of RGBA pixels.
    void addImage(const std::string& name, const std::vector<std::array<std::uint8_t, 4>>& pixels) {
        writeImage("image.png", pixels);
        files[name] = readFile(at("image.png"));
    }

    /// The base colour that shows at a point, as seen from +Z: material, vertices and the nearest texel together.
    [[nodiscard]] glm::vec4 colorAt(double x, double y) const {
        const std::vector<Corner> all = corners();
        std::size_t i = 0;
        for (const PlacedPart& part : parts) {
            for (const std::size_t end = i + part.indices().size(); i < end; i += 3) {
                const auto flat = [&](std::size_t k) { return glm::dvec3(glm::dvec2(all[i + k].position), 1); };
                const glm::vec3 weights = glm::inverse(glm::dmat3(flat(0), flat(1), flat(2))) * glm::dvec3(x, y, 1);
                if (!glm::all(glm::greaterThanEqual(weights, glm::vec3(0)))) continue;
                const glm::vec4 color = glm::mat3x4(all[i].color, all[i + 1].color, all[i + 2].color) * weights;
                const glm::vec2 uv = glm::mat3x2(all[i].uv, all[i + 1].uv, all[i + 2].uv) * weights;
                return part.material->get("baseColor").components * color * texelAt(*part.material, uv);
            }
        }
        return glm::vec4(-1);
    }

    std::map<std::string, std::string> files;

private:
    static glm::vec4 texelAt(const Material& material, const glm::vec2& uv) {
        const std::shared_ptr<Image>& image = material.textures()[0].image;
        if (!image) return glm::vec4(1);
        const glm::ivec2 texel(glm::vec2(uv.x, 1 - uv.y) * glm::vec2(image->width(), image->height()));
        const glm::vec4 stored = image->pixel(texel.x, texel.y);
        return {srgbToLinear(glm::vec3(stored)), material.alphaMode() == AlphaMode::Opaque ? 1 : stored.a};
    }
};

} // namespace sheaf::test
