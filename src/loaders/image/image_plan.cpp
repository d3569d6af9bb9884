#include "loaders/image/image_plan.hpp"

#include "core/large_array.hpp"
#include "core/text.hpp"

#include <climits>
#include <cstring>

namespace sheaf {
namespace {

/// The side of the largest texture that devices commonly take.
constexpr std::uint64_t largestUsualSide = 16384;
constexpr int rowsBetweenCancelChecks = 256;

std::uint64_t pixelsOf(const ImageFormat& format) {
    return std::uint64_t(format.width) * std::uint64_t(format.height);
}

/// Makes one row from the sums down each column of `rows` rows.
template <class Channel, int Channels>
void averageAcross(std::span<const float> sums, int factor, int rows, Channel* averages) {
    constexpr float rounding = std::is_integral_v<Channel> ? 0.5f : 0;
    const std::size_t width = sums.size() / Channels;
    for (std::size_t left = 0; left < width; left += factor) {
        const std::size_t columns = std::min<std::size_t>(factor, width - left);
        std::array<float, Channels> total{};
        for (std::size_t x = left; x < left + columns; ++x)
            for (int channel = 0; channel < Channels; ++channel) total[channel] += sums[x * Channels + channel];
        const float share = 1 / static_cast<float>(columns * rows);
        for (const float sum : total) *averages++ = static_cast<Channel>(sum * share + rounding);
    }
}

/// Averages squares of `factor` pixels a side, and holds only one stored row at a time.
template <class Channel>
void averageRows(const ImageFormat& stored, int factor, const std::function<void(int, std::byte*)>& readRow,
                 std::byte* to, std::size_t keptRowBytes) {
    constexpr std::array averagers{averageAcross<Channel, 1>, averageAcross<Channel, 2>, averageAcross<Channel, 3>,
                                   averageAcross<Channel, 4>};
    std::vector<Channel> row(std::size_t(stored.width) * stored.channels);
    std::vector<float> sums(row.size());
    for (int top = 0, rows = 0; top < stored.height; top += rows, to += keptRowBytes) {
        rows = std::min(factor, stored.height - top);
        std::ranges::fill(sums, 0.0f);
        for (int y = top; y < top + rows; ++y) {
            readRow(y, reinterpret_cast<std::byte*>(row.data()));
            std::ranges::transform(sums, row, sums.begin(), std::plus<float>());
        }
        averagers[stored.channels - 1](sums, factor, rows, reinterpret_cast<Channel*>(to));
    }
}

} // namespace

std::shared_ptr<std::byte[]> allocatePixels(std::size_t bytes) {
    std::shared_ptr<std::byte[]> memory(new std::byte[bytes]);
    preferHugePages(memory.get(), bytes);
    return memory;
}

int clampSide(std::int64_t side) {
    return static_cast<int>(std::clamp<std::int64_t>(side, 0, INT_MAX));
}

void failAsCutShort(std::string_view kind) {
    fail(ErrorCode::InvalidData, "the ", kind, " image ends early; the file may be incomplete");
}

ImagePlan::ImagePlan(const ImageFormat& stored, std::string_view kind, LoadContext& context)
    : stored_(stored), kept_(stored), kind_(kind), context_(context) {
    const Limits& limits = context.limits();
    if (stored.width <= 0 || stored.height <= 0) fail(ErrorCode::InvalidData, describe());
    if (std::max(stored.width, stored.height) > limits.imageSide)
        fail(ErrorCode::LimitExceeded, describe(), ", and the limit is ", limits.imageSide,
             " a side (Limits::imageSide)");

    const std::uint64_t wanted =
        context.options().shrinkImagesTo.value_or(std::max(largestUsualSide * largestUsualSide, limits.imagePixels));
    while (pixelsOf(kept_) > std::max<std::uint64_t>(wanted, 1) && factor_ <= INT_MAX / 2) {
        factor_ *= 2;
        kept_.width = (stored.width - 1) / factor_ + 1;
        kept_.height = (stored.height - 1) / factor_ + 1;
    }
    if (pixelsOf(kept_) > limits.imagePixels)
        fail(ErrorCode::LimitExceeded, describe(), ", and the limit is ", limits.imagePixels, " (Limits::imagePixels)");
    // The stored size is what the decoder has to work through.
    if (pixelsOf(stored) > limits.decodedBytes / stored.pixelBytes())
        fail(ErrorCode::LimitExceeded, describe(), ", and the limit is ", limits.decodedBytes,
             " bytes (Limits::decodedBytes)");
}

std::uint64_t ImagePlan::storedPixels() const {
    return pixelsOf(stored_);
}

std::string ImagePlan::describe() const {
    return concat("the ", kind_, " image has ", stored_.width, 'x', stored_.height, " pixels");
}

void ImagePlan::checkFileSize(std::size_t fileBytes, std::uint64_t leastBytes) const {
    if (fileBytes < leastBytes)
        fail(ErrorCode::InvalidData, describe(), ", which ", fileBytes,
             " bytes cannot hold; the file may be incomplete");
}

void ImagePlan::checkHeldAtOnce(std::uint64_t pixels, std::size_t fileBytes, std::string_view advice) const {
    const std::uint64_t limit = context_.limits().imagePixels;
    if (pixels > std::max<std::uint64_t>(limit, fileBytes))
        fail(ErrorCode::LimitExceeded, describe(), ", and decoding it would hold more than ", limit,
             " at once (Limits::imagePixels); to have it scaled down as it is read, ", advice);
}

void ImagePlan::announce() const {
    if (factor_ > 1 && !context_.options().shrinkImagesTo)
        context_.warn(concat(describe(), ", and is scaled down to 1/", factor_, " of its width and height"));
}

std::shared_ptr<Image> ImagePlan::collect(const std::function<void(int y, std::byte* row)>& readRow) const {
    announce();
    const auto readUnlessCancelled = [&](int y, std::byte* row) {
        if (y % rowsBetweenCancelChecks == 0) context_.stopIfCancelled();
        readRow(y, row);
    };
    const std::shared_ptr<std::byte[]> pixels = allocatePixels(kept_.totalBytes());
    if (factor_ == 1) {
        for (int y = 0; y < kept_.height; ++y) readUnlessCancelled(y, pixels.get() + y * kept_.rowBytes());
    } else {
        constexpr std::array averagers{averageRows<std::uint8_t>, averageRows<std::uint16_t>, averageRows<float>};
        averagers[static_cast<int>(kept_.type)](stored_, factor_, readUnlessCancelled, pixels.get(), kept_.rowBytes());
    }
    return std::make_shared<Image>(kept_, std::span(pixels.get(), kept_.totalBytes()), pixels);
}

std::shared_ptr<Image> ImagePlan::shrink(std::shared_ptr<Image> image) const {
    if (factor_ == 1) return image;
    // A header may not have told of every channel.
    const ImagePlan exact(image->format(), kind_, context_);
    const std::size_t rowBytes = image->format().rowBytes();
    return exact.collect([&](int y, std::byte* row) { std::memcpy(row, &image->pixels()[y * rowBytes], rowBytes); });
}

} // namespace sheaf
