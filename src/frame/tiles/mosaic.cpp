#include "frame/tiles/mosaic.hpp"

#include "core/large_array.hpp"
#include "core/text.hpp"

#include <cstring>

namespace sheaf {
namespace {

ImageFormat colorFormatOf(const RenderSettings& settings) {
    const bool isLinear = settings.outputs.color == ColorOutput::Linear;
    return {settings.width, settings.height, 4, isLinear ? ChannelType::Float32 : ChannelType::UInt8};
}

/// Calls `visit(member, isWanted)` for each array of a `Capture`.
template <class Visit>
void forEachDataOutput(const Outputs& outputs, const Visit& visit) {
    visit(&Capture::depth, outputs.depth);
    visit(&Capture::normals, outputs.normals);
    visit(&Capture::ids, outputs.ids);
    visit(&Capture::labels, outputs.labels);
    visit(&Capture::motion, outputs.motion);
}

} // namespace

std::uint64_t Mosaic::bytesFor(const RenderSettings& settings) {
    std::uint64_t pixelBytes = settings.outputs.color == ColorOutput::None ? 0 : colorFormatOf(settings).pixelBytes();
    forEachDataOutput(settings.outputs, [&]<class Value>(std::vector<Value> Capture::*, bool isWanted) {
        if (isWanted) pixelBytes += sizeof(Value);
    });
    return pixelBytes * std::uint64_t(settings.width) * std::uint64_t(settings.height);
}

Mosaic::Mosaic(const RenderSettings& settings) try
    : whole_{settings.width, settings.height}, format_(colorFormatOf(settings)) {
    if (settings.outputs.color != ColorOutput::None) {
        pixels_ = std::make_unique_for_overwrite<std::byte[]>(format_.totalBytes());
        preferHugePages(pixels_.get(), format_.totalBytes());
    }
    forEachDataOutput(settings.outputs, [&]<class Value>(std::vector<Value> Capture::* array, bool isWanted) {
        if (isWanted) whole_.*array = largeArray<Value>(std::size_t(settings.width) * settings.height);
    });
} catch (const std::bad_alloc&) {
    fail(ErrorCode::LimitExceeded, "a picture of ", settings.width, 'x', settings.height, " is too large: it takes ",
         bytesFor(settings) >> 20, " MB, which this computer cannot spare; ask for fewer pixels or outputs");
}

void Mosaic::add(const Capture& drawn, const TileLayout::Tile& tile) {
    const auto copy = [&](const void* from, void* to, std::size_t pixelBytes) {
        // Arrays have their top row first.
        for (int y = tile.keptFrom.y; y < tile.keptTo.y; ++y) {
            const std::size_t sourceRow = drawn.height - 1 - (y - tile.corner.y), row = whole_.height - 1 - y;
            const std::size_t source = sourceRow * drawn.width + (tile.keptFrom.x - tile.corner.x);
            std::memcpy(static_cast<std::byte*>(to) + (row * whole_.width + tile.keptFrom.x) * pixelBytes,
                        static_cast<const std::byte*>(from) + source * pixelBytes,
                        (tile.keptTo.x - tile.keptFrom.x) * pixelBytes);
        }
    };
    if (pixels_) copy(drawn.color->pixels().data(), pixels_.get(), format_.pixelBytes());
    forEachDataOutput({}, [&]<class Value>(std::vector<Value> Capture::* array, bool) {
        if (!(whole_.*array).empty()) copy((drawn.*array).data(), (whole_.*array).data(), sizeof(Value));
    });
}

Capture Mosaic::take() {
    if (pixels_)
        whole_.color = std::make_shared<Image>(format_, std::span(pixels_.get(), format_.totalBytes()), pixels_);
    return std::move(whole_);
}

} // namespace sheaf
