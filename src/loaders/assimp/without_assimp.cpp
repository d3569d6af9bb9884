#include "loaders/assimp/assimp_loader.hpp"
#include "loaders/common/refusing_loader.hpp"

#include <algorithm>

namespace sheaf {
namespace {

bool isWellKnownToAssimp(std::string_view extension, const FileData& /*data*/) {
    constexpr std::string_view extensions[] = {".3ds", ".ac",  ".amf", ".ase", ".blend", ".dae",
                                               ".dxf", ".ifc", ".lwo", ".md2", ".md3",   ".ms3d",
                                               ".off", ".smd", ".x",   ".x3d", ".zae"};
    return std::ranges::find(extensions, extension) != std::end(extensions);
}

} // namespace

std::shared_ptr<const IResourceLoader> makeAssimpLoader() {
    return std::make_shared<RefusingLoader>(typeid(Model), isWellKnownToAssimp,
                                            "this format is read through Assimp; build Sheaf with SHEAF_WITH_ASSIMP");
}

} // namespace sheaf
