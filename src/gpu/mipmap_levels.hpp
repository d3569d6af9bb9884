#pragma once

#include "gpu/image_rows.hpp"

namespace sheaf {

using MipmapTaker = std::function<void(int level, glm::ivec2 size, std::span<const ByteTexel> texels)>;

/// Works out on the CPU each level after the largest, which has that `size`. Rows keep the order of `readRow`.
/// With a `cutoff`, as much of each level passes it as of the largest, and clear texels give no colour.
void forEachMipmap(glm::ivec2 size, bool isSrgb, RowReader readRow, const MipmapTaker& take, Cutoff cutoff = {});

} // namespace sheaf
