#include "loaders/three_mf/three_mf_loader.hpp"

#include "loaders/common/refusing_loader.hpp"

namespace sheaf {

std::shared_ptr<const IResourceLoader> makeThreeMfLoader() {
    return std::make_shared<RefusingLoader>(
        typeid(Model), [](std::string_view extension, const FileData& /*data*/) { return extension == ".3mf"; },
        "this build does not read 3MF; build Sheaf with SHEAF_WITH_3MF, which needs libzip and pugixml");
}

} // namespace sheaf
