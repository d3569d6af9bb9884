#include <sheaf/resource/loader.hpp>

#include "core/text.hpp"

namespace sheaf {

FileData FileData::from(std::vector<std::byte> buffer) {
    auto kept = std::make_shared<const std::vector<std::byte>>(std::move(buffer));
    return {*kept, kept};
}

std::string_view FileData::text() const {
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    const std::string_view all(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    return all.starts_with(byteOrderMark) ? all.substr(byteOrderMark.size()) : all;
}

bool IResourceLoader::canSave(std::string_view /*extension*/) const {
    return false;
}

std::vector<std::byte> IResourceLoader::save(const IResource& /*resource*/, SaveContext& /*context*/) const {
    fail(ErrorCode::Unsupported, "this format can be loaded but not saved");
}

} // namespace sheaf
