#include "loaders/image/codecs.hpp"

#include "core/text.hpp"

#include <glm/ext/vector_uint4_sized.hpp>

#include <algorithm>
#include <cmath>

namespace sheaf {
namespace {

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

std::vector<std::byte> encodeHdr(const Image& image) {
    const int width = image.width();
    std::vector<std::byte> file;
    for (const char c : concat("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y ", image.height(), " +X ", width, '\n'))
        file.push_back(static_cast<std::byte>(c));

    std::vector<glm::u8vec4> row(static_cast<std::size_t>(width));
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < width; ++x) row[x] = toRgbe(image.pixel(x, y));
        if (width < 8 || width >= 32768) { // The format has no runs for these widths.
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
