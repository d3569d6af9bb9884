#include <sheaf/gpu/image_upload.hpp>

#include "gpu/mipmap_levels.hpp"

#include <sheaf/core/color.hpp>

#include <glm/packing.hpp>

#include <bit>
#include <cmath>

namespace sheaf {
namespace {

constexpr float largestHalfFloat = 65504;

/// How many pixels along each axis make one texel.
int reduction(const Capabilities& device, const ImageFormat& image) {
    int factor = 1;
    while (std::max(image.width, image.height) / factor > device.maxTextureSize) factor *= 2;
    return factor;
}

bool staysBytes(const Capabilities& device, const ImageFormat& image) {
    return image.type == ChannelType::UInt8 && reduction(device, image) == 1;
}

bool hasTransparency(const Image& image) {
    for (int y = 0; image.format().channels % 2 == 0 && y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x)
            if (image.pixel(x, y).a < 1) return true;
    return false;
}

template <int Channels>
void expandRow(const std::byte* from, ByteTexel* to, int width) {
    for (int x = 0; x < width; ++x, from += Channels) {
        for (int c = 0; c < 3; ++c) to[x][c] = from[Channels >= 3 ? c : 0];
        to[x][3] = Channels % 2 == 0 ? from[Channels - 1] : std::byte{255};
    }
}

/// Converts a band of rows at a time, so that a large image needs no second copy of itself.
template <class Texel, class ConvertRow>
void uploadRows(IRenderer& renderer, const TextureSurface& surface, const TextureDescription& size, int first, int end,
                ConvertRow convertRow) {
    const int bandHeight = std::clamp((1 << 16) / size.width, 1, size.height);
    std::vector<Texel> band(std::size_t(size.width) * bandHeight);
    for (int bottom = first; bottom < end; bottom += bandHeight) {
        const int rows = std::min(bandHeight, end - bottom);
        for (int row = 0; row < rows; ++row) convertRow(size.height - 1 - bottom - row, &band[row * size.width]);
        renderer.updateTexture(surface, {0, bottom, size.width, rows},
                               std::as_bytes(std::span(band).first(std::size_t(size.width) * rows)));
    }
}

glm::vec4 linearPixel(const Image& image, int x, int y, MapContent content) {
    glm::vec4 pixel = image.pixel(std::min(x, image.width() - 1), std::min(y, image.height() - 1));
    if (content == MapContent::Color && image.format().type != ChannelType::Float32)
        pixel = {srgbToLinear(glm::vec3(pixel)), pixel.a};
    for (int c = 0; c < 4; ++c)
        pixel[c] = std::isnan(pixel[c]) ? 0 : std::clamp(pixel[c], -largestHalfFloat, largestHalfFloat);
    return pixel;
}

/// Converts the rows of one image for one level of a texture.
class LevelUpload {
public:
    LevelUpload(IRenderer& renderer, const Image& image, MapContent content, bool firstIsAlpha)
        : renderer_(renderer), image_(image), content_(content), firstIsAlpha_(firstIsAlpha),
          size_(describeTexture(renderer.capabilities(), image.format(), content)) {}

    [[nodiscard]] const TextureDescription& size() const { return size_; }
    [[nodiscard]] bool isBytes() const { return size_.format != TextureFormat::Rgba16Float; }

    /// Where about `budget` bytes from `firstRow` end.
    [[nodiscard]] int endOfRows(int firstRow, std::size_t budget) const {
        const std::size_t rows = budget / (size_.width * (isBytes() ? sizeof(ByteTexel) : sizeof(glm::vec4)));
        return firstRow +
               static_cast<int>(std::min<std::size_t>(std::max<std::size_t>(rows, 1), size_.height - firstRow));
    }

    void send(const TextureSurface& surface, int first, int end) const {
        const auto convert = [this](int y, auto* texels) { this->convertRow(y, texels); };
        if (isBytes())
            uploadRows<ByteTexel>(renderer_, surface, size_, first, end, convert);
        else
            uploadRows<glm::vec4>(renderer_, surface, size_, first, end, convert);
    }

    /// `y` counts from the top.
    void convertRow(int y, ByteTexel* texels) const {
        constexpr std::array expanders{expandRow<1>, expandRow<2>, expandRow<3>, expandRow<4>};
        const ImageFormat& format = image_.format();
        expanders[format.channels - 1](&image_.pixels()[y * format.rowBytes()], texels, format.width);
        for (int x = 0; firstIsAlpha_ && x < format.width; ++x) texels[x][3] = texels[x][0];
    }

    void convertRow(int y, glm::vec4* texels) const {
        const int factor = reduction(renderer_.capabilities(), image_.format());
        if (image_.format().type == ChannelType::UInt8) return averageBytes(y, factor, texels);
        for (int x = 0; x < size_.width; ++x) {
            glm::vec4 sum(0);
            for (int i = 0; i < factor * factor; ++i)
                sum += linearPixel(image_, x * factor + i % factor, y * factor + i / factor, content_);
            texels[x] = sum / static_cast<float>(factor * factor);
            if (firstIsAlpha_) texels[x].a = texels[x].r;
        }
    }

private:
    /// The same through tables, since an image that is too large for the device has very many pixels.
    void averageBytes(int y, int factor, glm::vec4* texels) const {
        std::array<float, 256> plain{}, color{};
        for (int i = 0; i < 256; ++i) {
            const float stored = static_cast<float>(i) / 255, share = 1 / static_cast<float>(factor * factor);
            plain[i] = stored * share;
            color[i] = (content_ == MapContent::Color ? srgbToLinear(stored) : stored) * share;
        }
        std::fill_n(texels, size_.width, glm::vec4(0));
        std::vector<ByteTexel> row(image_.width());
        for (int down = 0; down < factor; ++down) {
            convertRow(std::min(y * factor + down, image_.height() - 1), row.data());
            for (int x = 0; x < size_.width; ++x) {
                for (int across = 0; across < factor; ++across) {
                    const auto [r, g, b, a] = row[std::min(x * factor + across, image_.width() - 1)];
                    texels[x] += glm::vec4(color[int(r)], color[int(g)], color[int(b)], plain[int(a)]);
                }
            }
        }
    }

    IRenderer& renderer_;
    const Image& image_;
    MapContent content_;
    bool firstIsAlpha_;
    TextureDescription size_;
};

/// They are worked out in bytes, also for a texture of floats.
void sendCutOutMipmaps(IRenderer& renderer, const TextureSurface& surface, const LevelUpload& largest, bool isSrgb,
                       float cutoff) {
    const TextureDescription& size = largest.size();
    std::vector<glm::vec4> floats;
    const auto readRow = [&](int row, ByteTexel* texels) {
        if (largest.isBytes()) return largest.convertRow(size.height - 1 - row, texels);
        floats.resize(size.width);
        largest.convertRow(size.height - 1 - row, floats.data());
        for (const glm::vec4& linear : floats) {
            glm::vec4 stored = linear;
            for (int c = 0; isSrgb && c < 3; ++c) stored[c] = linearToSrgb(linear[c]);
            *texels++ = std::bit_cast<ByteTexel>(glm::packUnorm4x8(stored));
        }
    };
    const auto send = [&](int level, glm::ivec2 /*size*/, std::span<const ByteTexel> texels) {
        const TextureSurface mipmap{surface.texture, level, surface.layer};
        if (largest.isBytes()) return renderer.updateTexture(mipmap, {}, std::as_bytes(texels));
        floats.clear();
        for (const ByteTexel& texel : texels) {
            const glm::vec4 stored = glm::unpackUnorm4x8(std::bit_cast<std::uint32_t>(texel));
            floats.push_back(isSrgb ? glm::vec4(srgbToLinear(glm::vec3(stored)), stored.a) : stored);
        }
        renderer.updateTexture(mipmap, {}, std::as_bytes(std::span(floats)));
    };
    forEachMipmap({size.width, size.height}, isSrgb, readRow, send, cutoff);
}

/// Whether an image brings every level of the texture that `describeTexture` gives it.
bool hasEveryMipmap(const Capabilities& device, const Image& image) {
    const Blocks* blocks = image.blocks();
    return blocks && std::ssize(blocks->levels) == blocks->fullLevelCount() && reduction(device, image.format()) == 1;
}

} // namespace

TextureDescription describeTexture(const Capabilities& device, const ImageFormat& image, MapContent content) {
    const int factor = reduction(device, image);
    const bool bytes = staysBytes(device, image);
    const TextureFormat byteFormat = content == MapContent::Color ? TextureFormat::Srgb8Alpha8 : TextureFormat::Rgba8;
    return {.width = std::max(1, image.width / factor),
            .height = std::max(1, image.height / factor),
            .format = bytes ? byteFormat : TextureFormat::Rgba16Float,
            // The device makes mipmaps by drawing into them.
            .levels = bytes || device.floatTargets ? 0 : 1};
}

bool readsFirstChannelAsAlpha(const Image& image, MapContent content) {
    if (content != MapContent::Opacity) return false;
    // The pixels of a copy go when it does.
    return image.blocks() ? !hasTransparency(Image(*image.blocks())) : !hasTransparency(image);
}

void uploadImage(IRenderer& renderer, TextureId texture, const Image& image, MapContent content) {
    uploadImageRows(renderer, {texture}, image, content, 0, SIZE_MAX);
}

int uploadImageRows(IRenderer& renderer, const TextureSurface& surface, const Image& image, MapContent content,
                    int firstRow, std::size_t budget) {
    // The caller's texture may have fewer levels than the image.
    const Image withoutMipmaps(image.format(), image.pixels(), nullptr);
    return uploadImageRows(renderer, surface, withoutMipmaps, content, firstRow, budget, nullptr, {});
}

int uploadImageRows(IRenderer& renderer, const TextureSurface& surface, const Image& image, MapContent content,
                    int firstRow, std::size_t budget, MipmapMaker makeMipmaps, Cutoff cutoff) {
    const bool firstIsAlpha = content == MapContent::Opacity && !hasTransparency(image);
    const LevelUpload largest(renderer, image, content, firstIsAlpha);
    const TextureDescription& size = largest.size();
    const int end = largest.endOfRows(firstRow, budget);
    largest.send(surface, firstRow, end);
    if (size.levels == 1 || end < size.height) return end;

    if (cutoff && image.format().type != ChannelType::Float32) {
        sendCutOutMipmaps(renderer, surface, largest, content == MapContent::Color, *cutoff);
    } else if (hasEveryMipmap(renderer.capabilities(), image)) {
        for (int level = 1; level < std::ssize(image.blocks()->levels); ++level) {
            const Image mipmap(image.blocks()->fromLevel(level));
            LevelUpload(renderer, mipmap, content, firstIsAlpha)
                .send({surface.texture, level, surface.layer}, 0, mipmap.height());
        }
    } else if (makeMipmaps && largest.isBytes() && firstRow == 0) {
        makeMipmaps(renderer, surface, size,
                    [&](int row, ByteTexel* texels) { largest.convertRow(size.height - 1 - row, texels); });
    } else {
        renderer.generateMipmaps(surface);
    }
    return end;
}

Owned<TextureId> createTexture(IRenderer& renderer, const Image& image, MapContent content) {
    auto texture = renderer.createTexture(describeTexture(renderer.capabilities(), image.format(), content));
    uploadImage(renderer, texture, image, content);
    return texture;
}

} // namespace sheaf
