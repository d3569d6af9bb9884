#pragma once

#include <sheaf/resource/file_source.hpp>
#include <sheaf/resource/resource.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace sheaf {

/// Files that are packed into one, as in a ZIP. Any file that loads as an `Archive` also loads as the `Model` in it, so
/// a loader of this type is all that another kind of archive needs. Safe from several threads.
class SHEAF_API Archive : public IResource {
public:
    /// A file in the archive.
    struct Entry {
        std::string name;       ///< Its path from the archive's top, in UTF-8 with forward slashes.
        std::uint64_t size = 0; ///< In bytes, unpacked.
    };

    /// Its files. Folders are not listed.
    [[nodiscard]] virtual const std::vector<Entry>& entries() const = 0;
    /// Unpacks the file at this position in `entries` into memory. Throws if it is damaged, or past the `Limits`.
    [[nodiscard]] virtual FileData read(std::size_t entry) const = 0;
};

} // namespace sheaf
