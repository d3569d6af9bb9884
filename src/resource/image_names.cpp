#include "resource/image_names.hpp"

#include "core/paths.hpp"

#include <array>

namespace sheaf {

std::vector<std::string> convertedNames(const std::string& name) {
    constexpr std::array shipped{".png",  ".jpg", ".jpeg", ".tga",  ".dds", ".tif",
                                 ".tiff", ".bmp", ".webp", ".ktx2", ".avif"};
    constexpr std::array original{".psd", ".psb", ".xcf", ".kra", ".exr", ".hdr", ".gif", ".tx", ".iff", ".pcx"};
    constexpr std::array appended{".png", ".jpg", ".jpeg"};

    std::vector<std::string> names;
    const std::string extension = lowerExtension(toPath(name));
    // The end of "bark.001" is part of its name, and "bark.png" is another image.
    if (extension.empty() || std::ranges::count(shipped, extension) + std::ranges::count(original, extension) > 0) {
        const std::string stem = name.substr(0, name.size() - extension.size());
        for (const char* other : shipped)
            if (other != extension) names.push_back(stem + other);
    }
    if (!extension.empty())
        for (const char* other : appended) names.push_back(name + other);
    return names;
}

} // namespace sheaf
