#include "loaders/image/codecs.hpp"

#include <zstd.h>

namespace sheaf {

bool expandZstd(std::span<const std::byte> compressed, std::span<std::byte> expanded) {
    return ZSTD_decompress(expanded.data(), expanded.size(), compressed.data(), compressed.size()) == expanded.size();
}

} // namespace sheaf
