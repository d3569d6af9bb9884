#include "loaders/gltf/uri.hpp"

#include "core/percent_encoding.hpp"
#include "loaders/common/base64.hpp"

namespace sheaf::gltf {

std::optional<FileData> decodeDataUri(const JsonValue& uri) {
    const std::string_view text = uri.text();
    if (!text.starts_with("data:")) return std::nullopt;
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos) uri.reject("is a data URI with no comma");
    const std::string payload = decodePercents(text.substr(comma + 1), Decoded::Bytes);
    if (text.substr(0, comma).ends_with(";base64")) {
        auto decoded = decodeBase64(payload);
        if (!decoded) uri.reject("has a character that is not base64");
        return FileData::from(std::move(*decoded));
    }
    const auto bytes = std::as_bytes(std::span(payload));
    return FileData::from({bytes.begin(), bytes.end()});
}

} // namespace sheaf::gltf
