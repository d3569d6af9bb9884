#include "batch/storage/table_texture.hpp"

#include <bit>

namespace sheaf {

std::span<glm::vec4> TableTexture::edit(std::size_t first, std::size_t count) {
    if (first + count > entries_.size()) entries_.resize(std::bit_ceil(first + count), glm::vec4(0));
    editedFirst_ = std::min(editedFirst_, first);
    editedEnd_ = std::max(editedEnd_, first + count);
    return std::span(entries_).subspan(first, count);
}

void TableTexture::trim(std::size_t count) {
    const std::size_t needed = std::bit_ceil(std::max(count, width));
    if (needed > entries_.size() / 4) return;
    entries_.resize(needed);
    entries_.shrink_to_fit();
    texture_ = {};
    textureRows_ = editedEnd_ = 0;
}

SampledTexture TableTexture::upload() {
    if (const std::size_t rows = entries_.size() / width; rows != textureRows_) {
        texture_ = renderer_.createTexture({width, static_cast<int>(rows), TextureFormat::Rgba32Float});
        textureRows_ = rows;
        edit(0, entries_.size());
    }
    if (editedFirst_ < editedEnd_) {
        const std::size_t firstRow = editedFirst_ / width, rows = (editedEnd_ - 1) / width - firstRow + 1;
        const std::size_t firstColumn = rows == 1 ? editedFirst_ % width : 0;
        const std::size_t columns = rows == 1 ? editedEnd_ - editedFirst_ : width;
        const Rectangle area{static_cast<int>(firstColumn), static_cast<int>(firstRow), static_cast<int>(columns),
                             static_cast<int>(rows)};
        renderer_.updateTexture(
            {texture_}, area,
            std::as_bytes(std::span(entries_).subspan(firstRow * width + firstColumn, columns * rows)));
    }
    editedFirst_ = SIZE_MAX;
    editedEnd_ = 0;
    constexpr Sampler unfiltered{.magnify = Filter::Nearest, .minify = Filter::Nearest, .mipmaps = MipFilter::None};
    return {texture_, renderer_.sampler({unfiltered})};
}

} // namespace sheaf
