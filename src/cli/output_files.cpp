#include "output_files.hpp"

#include <algorithm>
#include <bit>
#include <cstdio>
#include <fstream>
#include <optional>

namespace sheaf::cli {
namespace {
namespace fs = std::filesystem;
using namespace std::string_view_literals;

constexpr std::size_t npyHeaderBytes = 128, glimpseBytes = 1024;
constexpr std::string_view pngSignature = "\x89PNG\r\n\x1A\n", jpegSignature = "\xFF\xD8", exrSignature = "v/1\1";

/// The two ends of a regular file. All is empty for anything else.
struct Glimpse {
    explicit Glimpse(const fs::path& file) {
        std::error_code absent;
        if (!fs::is_regular_file(file, absent)) return;
        size = fs::file_size(file);
        start.resize(std::min<std::uintmax_t>(size, glimpseBytes));
        end = start;
        std::ifstream stream(file, std::ios::binary);
        stream.read(start.data(), std::ssize(start)).seekg(-std::ssize(end), std::ios::end);
        stream.read(end.data(), std::ssize(end));
    }

    /// The size that the file should have, if it starts just as `npyHeader` writes. NumPy's own headers differ.
    [[nodiscard]] std::optional<std::uintmax_t> npySize() const {
        const std::size_t shape = start.find("'shape': (");
        if (shape == std::string::npos) return std::nullopt;
        std::size_t height = 0, width = 0, channels = 1;
        // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): nine digits cannot overflow.
        if (std::sscanf(&start[shape], "'shape': (%9zu, %9zu, %9zu", &height, &width, &channels) < 2)
            return std::nullopt;
        for (const char type : {'f', 'u'})
            if (start.starts_with(npyHeader(type, height, width, channels)))
                return npyHeaderBytes + 4 * height * width * channels;
        return std::nullopt;
    }
    [[nodiscard]] bool isDescription() const {
        return start.starts_with(R"({"time":)") && start.find(R"(,"projection":")") != std::string::npos &&
               start.find(R"(","intrinsics":{"fx":)") != std::string::npos;
    }
    [[nodiscard]] bool isWebp() const { return start.starts_with("RIFF") && start.find("WEBP") == 8; }
    /// The 32 bits at a place near the start, lowest byte first.
    [[nodiscard]] std::uintmax_t numberAt(std::size_t place) const {
        std::uintmax_t number = 0;
        for (std::size_t i = 0; i < 4 && place + i < start.size(); ++i)
            number |= std::uintmax_t{static_cast<unsigned char>(start[place + i])} << (8 * i);
        return number;
    }

    std::uintmax_t size = 0;
    std::string start, end;
};

} // namespace

std::string npyHeader(char type, std::size_t height, std::size_t width, std::size_t channels) {
    constexpr std::size_t preambleBytes = 10;
    std::string header("\x93NUMPY\1\0", 8);
    header += {static_cast<char>(npyHeaderBytes - preambleBytes), '\0'};
    header += std::string("{'descr': '") + (std::endian::native == std::endian::little ? '<' : '>') + type +
              "4', 'fortran_order': False, 'shape': (" + std::to_string(height) + ", " + std::to_string(width) +
              (channels > 1 ? ", " + std::to_string(channels) : "") + ")}";
    header.resize(npyHeaderBytes - 1, ' ');
    return header + '\n';
}

bool isWhole(const fs::path& file) {
    const Glimpse glimpse(file);
    if (glimpse.start.starts_with(pngSignature)) return glimpse.end.find("IEND\xAE\x42\x60\x82") != std::string::npos;
    if (glimpse.start.starts_with(jpegSignature)) return glimpse.end.ends_with("\xFF\xD9");
    if (glimpse.isWebp()) return glimpse.size == glimpse.numberAt(4) + 8;
    if (glimpse.start.starts_with("DDS ")) {
        constexpr std::size_t headerBytes = 148, heightAt = 12, rowBytesAt = 20;
        return glimpse.size == headerBytes + glimpse.numberAt(heightAt) * glimpse.numberAt(rowBytesAt);
    }
    if (glimpse.isDescription()) return glimpse.end.ends_with("]}\n");
    if (const auto size = glimpse.npySize()) return glimpse.size == size;
    // OpenEXR and Radiance pictures have no end mark.
    if (glimpse.start.starts_with(exrSignature)) return glimpse.start.find("screenWindowWidth") != std::string::npos;
    return glimpse.start.starts_with("#?RADIANCE") && glimpse.start.find("\n\n-Y ") != std::string::npos;
}

bool isOursToReplace(const fs::path& file) {
    std::error_code unknown;
    if (!fs::exists(fs::symlink_status(file, unknown))) return true;
    if (!fs::is_regular_file(file, unknown)) return false;
    const Glimpse glimpse(file);
    const auto startHas = [&](std::string_view mark) { return glimpse.start.find(mark) != std::string::npos; };
    if (glimpse.start.starts_with(pngSignature)) return startHas("tEXtSoftware\0Sheaf"sv);
    if (glimpse.start.starts_with(jpegSignature)) return startHas("\xFF\xFE\0\7Sheaf"sv);
    if (glimpse.start.starts_with(exrSignature)) return startHas("software\0string\0\5\0\0\0Sheaf"sv);
    if (glimpse.start.starts_with("DDS ")) return glimpse.start.find("Sheaf") == 32;
    if (glimpse.isWebp()) return glimpse.end.find(R"(xmp:CreatorTool="Sheaf")") != std::string::npos;
    return glimpse.size == 0 || glimpse.start.starts_with("#?RADIANCE\nSOFTWARE=Sheaf\n") || glimpse.isDescription() ||
           glimpse.npySize();
}

} // namespace sheaf::cli
