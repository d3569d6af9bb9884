#include "core/text.hpp"
#include "loaders/image/codecs.hpp"
#include "loaders/image/image_plan.hpp"
#include "loaders/image/libraries/exr.hpp"

#include <Iex.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <ImfRgbaFile.h>
#include <ImfXdr.h>

#include <cmath>
#include <cstring>
#include <set>

namespace sheaf {
namespace {

/// The most rows that any compression stores together.
constexpr int exrBandHeight = 256;

class ExrInput final : public Imf::IStream {
public:
    explicit ExrInput(std::span<const std::byte> bytes) : IStream("the file"), bytes_(bytes) {}

    bool read(char* buffer, int count) override {
        if (count < 0 || position_ > bytes_.size() || std::size_t(count) > bytes_.size() - position_)
            throw Iex::InputExc("The file ends early.");
        std::copy_n(reinterpret_cast<const char*>(bytes_.data()) + position_, count, buffer);
        position_ += count;
        return position_ < bytes_.size();
    }
    std::uint64_t tellg() override { return position_; }
    void seekg(std::uint64_t position) override { position_ = position; }

private:
    std::span<const std::byte> bytes_;
    std::uint64_t position_ = 0;
};

/// Opening a file allocates by the sizes in its header, so that is read alone first.
Imf::Header readExrHeader(std::span<const std::byte> bytes) {
    ExrInput input(bytes);
    int signature = 0, version = 0;
    Imf::Xdr::read<Imf::StreamIO>(input, signature);
    Imf::Xdr::read<Imf::StreamIO>(input, version);
    Imf::Header header;
    header.readFrom(input, version);
    return header;
}

/// The library holds a band of rows, or a row of tiles, with all the channels that the file has.
void checkExrBuffers(const Imf::Header& header, const ImagePlan& plan, std::size_t fileBytes) {
    const std::uint64_t width = plan.stored().width, height = plan.stored().height;
    std::uint64_t bandPixels = width * std::min<std::uint64_t>(height, exrBandHeight);
    if (header.hasTileDescription()) {
        const std::uint64_t tileWidth = std::max(header.tileDescription().xSize, 1u);
        const std::uint64_t tileHeight = std::max(header.tileDescription().ySize, 1u);
        // The file has a table of where each tile is.
        const std::uint64_t tiles = ((width - 1) / tileWidth + 1) * ((height - 1) / tileHeight + 1);
        plan.checkFileSize(fileBytes, tiles * sizeof(std::uint64_t));
        bandPixels = std::max(width, tileWidth) * tileHeight;
        plan.checkHeldAtOnce(bandPixels, fileBytes, "save it in smaller tiles");
    }
    std::uint64_t channels = 0;
    for (auto channel = header.channels().begin(); channel != header.channels().end(); ++channel) ++channels;
    plan.checkHeldAtOnce(bandPixels * ((channels + 3) / 4), fileBytes, "save it with fewer channels");
}

/// The names of the channels that make the image: grey or RGB, and then any alpha.
std::vector<std::string> chooseExrChannels(const Imf::ChannelList& channels) {
    const auto has = [&](const std::string& name) { return channels.findChannel(name) != nullptr; };
    std::set<std::string> named;
    channels.layers(named);
    // Renderers write each pass as a layer. Blender calls the finished picture "Combined".
    std::vector<std::string> prefixes{""};
    for (const std::string& layer : named)
        prefixes.insert(layer.ends_with("Combined") ? prefixes.begin() + 1 : prefixes.end(), layer + '.');

    for (const std::string& prefix : prefixes) {
        for (const std::string_view letters : {"RGB", "Y", "XYZ"}) {
            std::vector<std::string> names;
            for (const char letter : letters) names.push_back(prefix + letter);
            if (!std::ranges::all_of(names, has) || (letters == "Y" && has(prefix + 'X'))) continue;
            if (has(prefix + 'A')) names.push_back(prefix + 'A');
            return names;
        }
    }
    if (channels.begin() == channels.end()) fail(ErrorCode::InvalidData, "the OpenEXR image has no channels");
    // A channel that is not there reads as zeros.
    if (has("R") && has("G")) return {"R", "G", "B"};
    return {channels.begin().name()};
}

/// `stored` may go on with the colours as they were before they were multiplied, which count if they still agree.
void takeExrPixel(std::span<const float> stored, int channels, float* pixel) {
    std::memcpy(pixel, stored.data(), channels * sizeof(float));
    if (channels % 2 != 0) return;
    const float alpha = stored[channels - 1];
    const std::span<const float> straight = stored.subspan(channels);
    for (int channel = 0; channel < channels - 1; ++channel) {
        const float product = straight.empty() ? 0 : straight[channel] * alpha;
        if (!straight.empty() && (product == stored[channel] || (std::isnan(product) && std::isnan(stored[channel]))))
            pixel[channel] = straight[channel];
        else if (alpha > 0)
            pixel[channel] /= alpha;
    }
}

std::shared_ptr<Image> readExrChannels(ExrInput& input, std::vector<std::string> names, const ImagePlan& plan) {
    Imf::InputFile file(input, 0);
    const Imath::Box2i window = file.header().dataWindow();
    const int channels = plan.stored().channels, width = plan.stored().width;
    if (channels % 2 == 0 && file.header().channels().findChannel(concat(exrStraightLayer, names.front())))
        for (int channel = 0; channel < channels - 1; ++channel)
            names.push_back(concat(exrStraightLayer, names[channel]));

    const std::size_t step = names.size(), rowLength = step * width;
    std::vector<float> band(rowLength * std::min(exrBandHeight, plan.stored().height));
    return plan.collect([&](int y, std::byte* row) {
        if (y % exrBandHeight == 0) {
            const int top = window.min.y + y, rows = std::min(exrBandHeight, plan.stored().height - y);
            Imf::FrameBuffer slices;
            for (std::size_t i = 0; i < step; ++i)
                slices.insert(names[i], Imf::Slice::Make(Imf::FLOAT, &band[i], Imath::V2i(window.min.x, top), width,
                                                         rows, step * sizeof(float), rowLength * sizeof(float)));
            file.setFrameBuffer(slices);
            file.readPixels(top, top + rows - 1);
        }
        const float* stored = &band[y % exrBandHeight * rowLength];
        for (std::size_t x = 0; x < std::size_t(width); ++x)
            takeExrPixel({stored + x * step, step}, channels, reinterpret_cast<float*>(row) + x * channels);
    });
}

/// Brightness, with colour at half the size. Only the library's RGBA interface joins the two.
std::shared_ptr<Image> readExrChroma(ExrInput& input, const ImagePlan& plan) {
    Imf::RgbaInputFile file(input, 0);
    const Imath::Box2i window = file.dataWindow();
    const int channels = plan.stored().channels;
    std::vector<Imf::Rgba> stored(plan.stored().width);
    file.setFrameBuffer(stored.data() - window.min.x, 1, 0);
    return plan.collect([&](int y, std::byte* row) {
        file.readPixels(window.min.y + y);
        for (std::size_t x = 0; x < stored.size(); ++x) {
            const std::array<float, 4> pixel{stored[x].r, stored[x].g, stored[x].b, stored[x].a};
            takeExrPixel(std::span(pixel).first(channels), channels, reinterpret_cast<float*>(row) + x * channels);
        }
    });
}

} // namespace

std::shared_ptr<Image> decodeExr(const FileData& data, LoadContext& context) try {
    const Imf::Header header = readExrHeader(data.bytes);
    const std::vector<std::string> names = chooseExrChannels(header.channels());
    const bool hasChroma = names.front() == "Y" && header.channels().findChannel("RY");
    const Imath::Box2i& window = header.dataWindow();
    const ImagePlan plan({clampSide(std::int64_t{window.max.x} - window.min.x + 1),
                          clampSide(std::int64_t{window.max.y} - window.min.y + 1),
                          static_cast<int>(names.size()) + (hasChroma ? 2 : 0), ChannelType::Float32},
                         "OpenEXR", context);
    checkExrBuffers(header, plan, data.bytes.size());
    ExrInput input(data.bytes);
    return hasChroma ? readExrChroma(input, plan) : readExrChannels(input, names, plan);
} catch (const Iex::BaseExc& failure) {
    fail(ErrorCode::InvalidData, "cannot decode the OpenEXR image, which may be incomplete: ", failure.what());
}

} // namespace sheaf
