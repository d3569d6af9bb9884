// A format of your own, rows of digits that are heights: custom_loader MAP.heights OUT.png
#include <sheaf/sheaf.hpp>

#include <iostream>
#include <sstream>

namespace {

class HeightsLoader final : public sheaf::IResourceLoader {
public:
    [[nodiscard]] std::type_index resourceType() const override { return typeid(sheaf::Mesh); }

    [[nodiscard]] bool canLoad(std::string_view extension, const sheaf::FileData& /*data*/) const override {
        return extension == ".heights";
    }

    [[nodiscard]] std::shared_ptr<sheaf::IResource> load(const sheaf::FileData& data,
                                                         sheaf::LoadContext& /*context*/) const override {
        sheaf::MeshData mesh;
        std::istringstream text{std::string(data.text())};
        std::uint32_t width = 0, z = 0;
        for (std::string row; text >> row; ++z) {
            if (z == 0) width = static_cast<std::uint32_t>(row.size());
            // The manager puts the file's name in front of this.
            if (row.size() != width || row.find_first_not_of("0123456789") != std::string::npos)
                throw sheaf::Error(sheaf::ErrorCode::InvalidData,
                                   "row " + std::to_string(z + 1) + " is not " + std::to_string(width) + " digits");
            for (std::uint32_t x = 0; x < width; ++x) {
                const float height = static_cast<float>(row[x] - '0') / 9;
                mesh.positions.emplace_back(x, 4 * height, z);
                mesh.colors.emplace_back(glm::mix(glm::vec3(0.05f, 0.25f, 0.04f), glm::vec3(0.8f), height * height), 1);
                if (const std::uint32_t i = z * width + x; x > 0 && z > 0)
                    mesh.indices.insert(mesh.indices.end(), {i, i - width, i - width - 1, i, i - width - 1, i - 1});
            }
        }
        return std::make_shared<sheaf::Mesh>(std::move(mesh));
    }
};

} // namespace

int main(int argc, char** argv) try {
    if (argc != 3) throw std::invalid_argument("usage: custom_loader MAP.heights OUT.png");

    auto engine = sheaf::Engine::headless();
    engine.resources().addLoader(std::make_shared<HeightsLoader>());

    // Any format that gives a Mesh also loads as a Model, which generates its normals.
    sheaf::Scene scene;
    scene.add(engine.resources().load<sheaf::Model>(argv[1], {.creaseDegrees = 180}));
    engine.resources().save(engine.renderImage(scene, sheaf::Camera::framing(scene.bounds())), argv[2]);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
