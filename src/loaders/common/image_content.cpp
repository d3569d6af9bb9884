#include "loaders/common/image_content.hpp"

#include <algorithm>
#include <cmath>

namespace sheaf {
namespace {

class OpacityCensus {
public:
    void add(float opacity) { ++(opacity < 0.04f ? clear_ : (opacity > 0.96f ? solid_ : partial_)); }

    /// Cut-outs such as leaves have soft edges too. A mask suits them, as it needs no sorting and casts shadows.
    [[nodiscard]] AlphaMode mode() const {
        if (partial_ == 0 && (clear_ == 0 || solid_ == 0)) return AlphaMode::Opaque;
        return partial_ * 4 > solid_ || partial_ > clear_ ? AlphaMode::Blend : AlphaMode::Mask;
    }

private:
    std::size_t clear_ = 0, partial_ = 0, solid_ = 0;
};

/// Tangent-space normals are near unit length and lean towards +Z, which grey heights and photographs do not.
bool isEncodedNormal(const glm::vec3& pixel) {
    const glm::vec3 normal = 2.0f * pixel - 1.0f;
    return std::abs(glm::length(normal) - 1) < 0.3f && normal.z > 0.05f + std::min(normal.x, normal.y) && normal.z > 0;
}

glm::vec2 normalInAlphaAndGreen(const glm::vec4& pixel) {
    return 2.0f * glm::vec2(pixel.a, pixel.g) - 1.0f;
}

bool isNormalWithXInAlpha(const glm::vec4& pixel) {
    return (pixel.r > 0.96f || pixel.r < 0.04f) && glm::length(normalInAlphaAndGreen(pixel)) < 0.9f;
}

constexpr int mostSamplesASide = 512;

/// An image of some whole blocks from all over a compressed one, which itself stays undecoded.
Image sampleOfBlocks(const Blocks& blocks) {
    const glm::ivec2 blockSize(blocks.blockWidth, blocks.blockHeight), size(blocks.width, blocks.height);
    const glm::ivec2 whole = glm::max(size / blockSize, 1), taken = glm::min(whole, mostSamplesASide / blockSize);
    const auto bytes = std::make_shared<std::vector<std::byte>>();
    for (std::size_t y = 0; y < std::size_t(taken.y); ++y) {
        const std::span row = blocks.levels.front().subspan(y * whole.y / taken.y * blocks.rowBytes());
        for (std::size_t x = 0; x < std::size_t(taken.x); ++x) {
            // Rows start at different columns here too.
            const std::size_t column = x * whole.x / taken.x + y % (whole.x / taken.x);
            const std::span block = row.subspan(column * blocks.blockBytes(), blocks.blockBytes());
            bytes->insert(bytes->end(), block.begin(), block.end());
        }
    }
    const glm::ivec2 sampleSize = glm::min(size, taken * blockSize);
    return Image(Blocks{.format = blocks.format,
                        .width = sampleSize.x,
                        .height = sampleSize.y,
                        .blockWidth = blockSize.x,
                        .blockHeight = blockSize.y,
                        .isOpaque = blocks.isOpaque,
                        .levels = {*bytes},
                        .owner = bytes});
}

ImageContent contentOfPixels(const Image& image) {
    const int stepX = (image.width() - 1) / mostSamplesASide + 1, stepY = (image.height() - 1) / mostSamplesASide + 1;
    OpacityCensus alpha, firstChannel;
    std::size_t used = 0, normals = 0, normalsInAlpha = 0;
    for (int y = 0, row = 0; y < image.height(); y += stepY, ++row) {
        // Rows start at different columns, so that thin regular lines are not missed.
        for (int x = row % stepX; x < image.width(); x += stepX) {
            const glm::vec4 pixel = image.pixel(x, y);
            alpha.add(pixel.a);
            firstChannel.add(pixel.r);
            used += glm::vec3(pixel) != glm::vec3(0); // Bakers leave the rest of an atlas black.
            normals += isEncodedNormal(pixel);
            normalsInAlpha += isNormalWithXInAlpha(pixel);
        }
    }
    return {alpha.mode(), firstChannel.mode(), normals * 2 > used, normalsInAlpha * 2 > used};
}

} // namespace

ImageContent ImageContent::of(const Image& image) {
    return image.blocks() ? contentOfPixels(sampleOfBlocks(*image.blocks())) : contentOfPixels(image);
}

std::shared_ptr<Image> firstChannelOf(const Image& image) {
    ImageFormat format = image.format();
    format.channels = 1;
    std::vector<std::byte> pixels(format.totalBytes());
    const std::size_t from = image.format().pixelBytes(), to = format.pixelBytes();
    for (std::size_t i = 0; i < pixels.size() / to; ++i) std::copy_n(&image.pixels()[i * from], to, &pixels[i * to]);
    return std::make_shared<Image>(format, std::move(pixels));
}

std::shared_ptr<Image> withNormalXInRed(const Image& image) {
    const ImageFormat format{image.width(), image.height(), 3};
    std::vector<std::byte> pixels;
    pixels.reserve(format.totalBytes());
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const glm::vec2 across = glm::clamp(normalInAlphaAndGreen(image.pixel(x, y)), -1.0f, 1.0f);
            for (const float component : {across.x, across.y, std::sqrt(std::max(1 - glm::dot(across, across), 0.0f))})
                pixels.push_back(static_cast<std::byte>(std::lround((component + 1) * 127.5f)));
        }
    }
    return std::make_shared<Image>(format, std::move(pixels));
}

} // namespace sheaf
