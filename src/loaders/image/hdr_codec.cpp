#include "loaders/image/codecs.hpp"

#include "core/text.hpp"
#include "loaders/image/image_plan.hpp"

#include <glm/ext/vector_uint4_sized.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

namespace sheaf {
namespace {

constexpr std::uint64_t mostHdrPixelsPerByte = 16;

/// The format has no runs for other widths.
bool canHaveRuns(std::size_t width) {
    return width >= 8 && width < 32768;
}

class HdrReader {
public:
    explicit HdrReader(std::string_view file) : rest_(file) {}

    [[nodiscard]] ImageFormat readHeader() {
        for (std::string_view line = takeLine(); !line.empty(); line = takeLine())
            if (line.starts_with("FORMAT=") && line.find("rgbe") == std::string_view::npos)
                fail(ErrorCode::Unsupported, "the HDR image has ", line.substr(0, 40), "; save it with RGB colours");
        std::istringstream size(std::string(takeLine().substr(0, 80)));
        size.imbue(std::locale::classic());
        std::string rows, columns;
        ImageFormat format{.channels = 3, .type = ChannelType::Float32};
        if (!(size >> rows >> format.height >> columns >> format.width))
            fail(ErrorCode::InvalidData, "the HDR header gives no size");
        if (rows != "-Y" || columns != "+X")
            fail(ErrorCode::Unsupported, "the HDR image is stored as ", rows, ' ', columns, "; save it as -Y +X");
        return format;
    }

    void readRow(std::span<glm::u8vec4> row) {
        if (!canHaveRuns(row.size()) || !rest_.starts_with("\2\2") || rest_.size() < 4 || (rest_[2] & 0x80) != 0) {
            std::memcpy(&row.front().x, take(row.size_bytes()), row.size_bytes());
            return;
        }
        const std::uint8_t* start = take(4);
        if (std::size_t(start[2] << 8 | start[3]) != row.size())
            fail(ErrorCode::InvalidData, "a row of the HDR image has the wrong length");
        for (int channel = 0; channel < 4; ++channel) {
            for (std::size_t x = 0; x < row.size();) {
                const std::size_t code = *take(1);
                const bool isRun = code > 128;
                const std::size_t count = isRun ? code - 128 : code;
                if (count > row.size() - x) fail(ErrorCode::InvalidData, "a run in the HDR image overflows its row");
                const std::uint8_t* values = take(isRun ? 1 : count);
                for (std::size_t i = 0; i < count; ++i) (&row[x++].x)[channel] = values[isRun ? 0 : i];
            }
        }
    }

private:
    const std::uint8_t* take(std::size_t count) {
        if (count > rest_.size()) failAsCutShort("HDR");
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(rest_.data());
        rest_.remove_prefix(count);
        return bytes;
    }

    std::string_view takeLine() {
        const std::string_view line = rest_.substr(0, rest_.find('\n'));
        take(line.size() + 1);
        return line.substr(0, line.find('\r'));
    }

    std::string_view rest_;
};

/// Three mantissas and the exponent that they share.
glm::u8vec4 toRgbe(glm::vec3 color) {
    for (int i = 0; i < 3; ++i) color[i] = std::fmin(std::fmax(color[i], 0.0f), 1e38f);
    const float largest = std::max({color.r, color.g, color.b});
    if (largest < 1e-32f) return glm::u8vec4(0);
    int exponent = 0;
    std::frexp(largest, &exponent);
    return {glm::min(color * std::ldexp(256.0f, -exponent) + 0.5f, 255.0f), exponent + 128};
}

/// One channel of a row, as runs of one value and stretches of literal values.
void appendRuns(std::vector<std::byte>& file, std::span<const glm::u8vec4> row, int channel) {
    constexpr std::size_t shortestRun = 3, longest = 127;
    const auto runAt = [&](std::size_t start) {
        std::size_t end = start;
        while (end < row.size() && end - start < longest && row[end][channel] == row[start][channel]) ++end;
        return end - start;
    };
    for (std::size_t x = 0; x < row.size();) {
        if (const std::size_t run = runAt(x); run >= shortestRun) {
            file.push_back(static_cast<std::byte>(128 + run));
            file.push_back(std::byte{row[x][channel]});
            x += run;
            continue;
        }
        std::size_t end = x + 1;
        while (end < row.size() && end - x < longest && runAt(end) < shortestRun) ++end;
        file.push_back(static_cast<std::byte>(end - x));
        for (; x < end; ++x) file.push_back(std::byte{row[x][channel]});
    }
}

} // namespace

std::shared_ptr<Image> decodeHdr(const FileData& data, LoadContext& context) {
    HdrReader reader(data.text());
    const ImagePlan plan(reader.readHeader(), "HDR", context);
    plan.checkFileSize(data.bytes.size(), plan.storedPixels() / mostHdrPixelsPerByte);

    std::array<float, 256> scaleOfExponent{};
    for (int exponent = 1; exponent < 256; ++exponent) scaleOfExponent[exponent] = std::ldexp(1.0f, exponent - 136);
    std::vector<glm::u8vec4> stored(static_cast<std::size_t>(plan.stored().width));
    return plan.collect([&](int /*y*/, std::byte* row) {
        reader.readRow(stored);
        auto* pixel = reinterpret_cast<glm::vec3*>(row);
        for (const glm::u8vec4& rgbe : stored) *pixel++ = glm::vec3(rgbe) * scaleOfExponent[rgbe.w];
    });
}

std::vector<std::byte> encodeHdr(const Image& image) {
    const int width = image.width();
    std::vector<std::byte> file;
    for (const char c :
         concat("#?RADIANCE\nSOFTWARE=Sheaf\nFORMAT=32-bit_rle_rgbe\n\n-Y ", image.height(), " +X ", width, '\n'))
        file.push_back(static_cast<std::byte>(c));

    std::vector<glm::u8vec4> row(static_cast<std::size_t>(width));
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < width; ++x) row[x] = toRgbe(image.pixel(x, y));
        if (!canHaveRuns(row.size())) {
            const auto bytes = std::as_bytes(std::span(row));
            file.insert(file.end(), bytes.begin(), bytes.end());
            continue;
        }
        for (const int field : {2, 2, width >> 8, width & 255}) file.push_back(static_cast<std::byte>(field));
        for (int channel = 0; channel < 4; ++channel) appendRuns(file, row, channel);
    }
    return file;
}

} // namespace sheaf
