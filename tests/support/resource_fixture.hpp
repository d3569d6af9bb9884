#pragma once

#include <sheaf/loaders/builtin_loaders.hpp>

#include "support/scratch_folder.hpp"

#include <string>
#include <vector>

namespace sheaf::test {

/// A manager with the built-in loaders, the warnings that it gave, and a folder for files.
struct ResourceFixture {
    ResourceFixture() {
        addBuiltinLoaders(resources);
        // The tests count on the defaults of a 64-bit program. In a smaller one, they then also try for overflows.
        if (!Limits::isRoomy)
            resources.setLimits({.fileBytes = 4ULL << 30,
                                 .decodedBytes = 8ULL << 30,
                                 .imagePixels = 1ULL << 28,
                                 .meshElements = 1ULL << 29});
        resources.setWarningHandler([this](std::string_view message) { warnings.emplace_back(message); });
    }

    /// A path in the folder, with the folders on the way to it made.
    [[nodiscard]] std::filesystem::path at(const std::filesystem::path& name) const {
        std::filesystem::create_directories((folder.path() / name).parent_path());
        return folder.path() / name;
    }

    template <class T>
    [[nodiscard]] std::shared_ptr<T> fromText(std::string_view text, const std::filesystem::path& name) {
        return resources.loadFromMemory<T>(text, name);
    }

    ScratchFolder folder;
    std::vector<std::string> warnings;
    ResourceManager resources;
};

/// A one-pixel grey image, which tests tell apart by its value.
inline std::shared_ptr<Image> greyPixel(int value) {
    return std::make_shared<Image>(ImageFormat{1, 1, 1}, std::vector{static_cast<std::byte>(value)});
}

/// A square from (0, 0) to (1, 1) that faces +Z, with UVs and no normals.
inline MeshData unitSquare() {
    return {.positions = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}},
            .uvs = {{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}}},
            .indices = {0, 1, 2, 0, 2, 3}};
}

} // namespace sheaf::test
