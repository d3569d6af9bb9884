#include "loaders/zip/zip_loader.hpp"

#include "loaders/common/refusing_loader.hpp"

#include <sheaf/resource/archive.hpp>

namespace sheaf {

std::shared_ptr<const IResourceLoader> makeZipLoader() {
    return std::make_shared<RefusingLoader>(
        typeid(Archive), [](std::string_view /*extension*/, const FileData& data) { return startsLikeZip(data); },
        "it is a ZIP archive; unpack it, or build Sheaf with SHEAF_WITH_ZIP, which needs libzip");
}

} // namespace sheaf
