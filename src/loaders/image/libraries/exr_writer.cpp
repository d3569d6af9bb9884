#include "core/text.hpp"
#include "loaders/image/codecs.hpp"
#include "loaders/image/libraries/exr.hpp"
#include "loaders/image/pixel_edits.hpp"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfOutputFile.h>
#include <ImfStringAttribute.h>

namespace sheaf {
namespace {

class ExrOutput final : public Imf::OStream {
public:
    ExrOutput() : OStream("the file") {}

    void write(const char* start, int count) override {
        bytes.resize(std::max(bytes.size(), position_ + count));
        std::copy_n(reinterpret_cast<const std::byte*>(start), count, bytes.data() + position_);
        position_ += count;
    }
    std::uint64_t tellp() override { return position_; }
    void seekp(std::uint64_t position) override { position_ = position; }

    std::vector<std::byte> bytes;

private:
    std::size_t position_ = 0;
};

} // namespace

std::vector<std::byte> encodeExr(const Image& image) {
    const ImageFormat& format = image.format();
    Imf::Header header(format.width, format.height);
    header.compression() = Imf::ZIP_COMPRESSION;
    // The command replaces no picture that lacks this, unless the user has named it.
    header.insert("software", Imf::StringAttribute("Sheaf"));

    Imf::FrameBuffer slices;
    const auto addChannels = [&](const Image& from, std::string_view layer, int count) {
        const std::string_view letters = format.channels < 3 ? "YA" : "RGBA";
        for (int channel = 0; channel < count; ++channel) {
            const std::string name = concat(layer, letters[channel]);
            header.channels().insert(name, Imf::Channel(Imf::FLOAT));
            slices.insert(name, Imf::Slice::Make(Imf::FLOAT, &from.pixels()[channel * sizeof(float)],
                                                 header.dataWindow(), format.pixelBytes(), format.rowBytes()));
        }
    };
    std::optional<Image> multiplied;
    bool dividesBack = true;
    if (!isOpaque(image)) {
        multiplied.emplace(paintImage(format, [&](int x, int y) {
            const glm::vec4 pixel = image.pixel(x, y), product(glm::vec3(pixel) * pixel.a, pixel.a);
            dividesBack = dividesBack && dividedByAlpha(product) == pixel;
            return product;
        }));
    }
    addChannels(multiplied ? *multiplied : image, "", format.channels);
    if (!dividesBack) addChannels(image, exrStraightLayer, format.channels - 1);

    ExrOutput output;
    {
        // It completes the file when it is destroyed.
        Imf::OutputFile file(output, header, 0);
        file.setFrameBuffer(slices);
        file.writePixels(format.height);
    }
    return std::move(output.bytes);
}

} // namespace sheaf
