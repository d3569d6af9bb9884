#pragma once

#include <sheaf/resource/loader.hpp>

namespace sheaf {

/// Whether a file starts as a ZIP archive does, an empty one included.
[[nodiscard]] inline bool startsLikeZip(const FileData& data) {
    return data.text().starts_with("PK\x03\x04") || data.text().starts_with("PK\x05\x06");
}

/// Loads ZIP and KMZ files as an `Archive`. In a build without libzip, it refuses them.
[[nodiscard]] std::shared_ptr<const IResourceLoader> makeZipLoader();

} // namespace sheaf
