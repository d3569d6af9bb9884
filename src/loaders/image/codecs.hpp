#pragma once

#include <sheaf/resource/load_context.hpp>

#include "loaders/build_options.hpp"

// One function for each way in and out. Those of `libraries` are defined only in a build that has the library.
namespace sheaf {

class ImagePlan;

/// Takes a file that has the format's signature. Throws if it is broken or beyond the limits.
using ImageDecoder = std::shared_ptr<Image>(const FileData& data, LoadContext& context);

ImageDecoder decodeAvif, decodeDds, decodeExr, decodeKtx2, decodePng, decodeTiff, decodeWebp;
/// stb_image never returns from a Radiance HDR file that is cut short.
ImageDecoder decodeHdr;
ImageDecoder decodeBmp, decodeJpegWithStb, decodeJpegWithLibjpeg;
/// TGA has no signature, so this takes any file, and gives null for one that is none.
ImageDecoder decodeTga;

/// The most that JPEG's compression can achieve.
constexpr std::uint64_t mostJpegPixelsPerByte = 2048;

/// A PNG file whose size, and the size of whose inflated data, have been checked.
[[nodiscard]] std::shared_ptr<Image> decodePngWithStb(std::span<const std::byte> file);
/// One that is to be scaled down, and so is never in memory whole.
[[nodiscard]] std::shared_ptr<Image> decodePngWithSpng(std::span<const std::byte> file, const ImagePlan& plan);

/// False unless `compressed` is Zstandard data that fills `expanded` exactly.
[[nodiscard]] bool expandZstd(std::span<const std::byte> compressed, std::span<std::byte> expanded);

/// `image` has integer channels, which are all kept exactly.
[[nodiscard]] std::vector<std::byte> encodePng(const Image& image);
/// The same a row at a time, which is slower and needs no copy of the pixels.
[[nodiscard]] std::vector<std::byte> encodePngWithSpng(const Image& image);
/// `image` is 8-bit grey or RGB.
[[nodiscard]] std::vector<std::byte> encodeJpeg(const Image& image, int quality);
[[nodiscard]] std::vector<std::byte> encodeJpegWithLibjpeg(const Image& image, int quality);
/// `image` is 8-bit RGB or RGBA.
[[nodiscard]] std::vector<std::byte> encodeWebp(const Image& image, int quality);
/// `image` has float channels. Alpha is left out, and negative values become zero.
[[nodiscard]] std::vector<std::byte> encodeHdr(const Image& image);
/// `image` has float channels, which are all kept exactly.
[[nodiscard]] std::vector<std::byte> encodeExr(const Image& image);
/// `image` is not grey and alpha. It is kept exactly, uncompressed.
[[nodiscard]] std::vector<std::byte> encodeDds(const Image& image);

} // namespace sheaf
