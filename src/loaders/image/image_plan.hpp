#pragma once

#include <sheaf/resource/load_context.hpp>

#include <functional>

namespace sheaf {

/// Memory that is neither cleared nor touched, so that a broken file costs only what was decoded of it.
[[nodiscard]] std::shared_ptr<std::byte[]> allocatePixels(std::size_t bytes);

/// A side as a header gives it. One that is too large for an `int` stays too large.
[[nodiscard]] int clampSide(std::int64_t side);

[[noreturn]] void failAsCutShort(std::string_view kind);

/// What follows from a file's header, before any pixel is read: whether the image is allowed, and at which size.
class ImagePlan {
public:
    /// Throws if the image is beyond the limits, once it has been scaled down. `kind` names the file's format.
    ImagePlan(const ImageFormat& stored, std::string_view kind, LoadContext& context);

    [[nodiscard]] const ImageFormat& stored() const { return stored_; }
    [[nodiscard]] const ImageFormat& kept() const { return kept_; }
    /// How many pixels along each side become one: a power of two.
    [[nodiscard]] int factor() const { return factor_; }
    [[nodiscard]] std::uint64_t storedPixels() const;

    /// Throws if the file has fewer bytes than the best compression of its format would leave.
    void checkFileSize(std::size_t fileBytes, std::uint64_t leastBytes) const;
    /// For a decoder that holds more than a few rows at the stored size. Throws unless that is within the limits, or
    /// in proportion to the file. `advice` says what can be scaled down instead.
    void checkHeldAtOnce(std::uint64_t pixels, std::size_t fileBytes,
                         std::string_view advice = "save it as PNG, JPEG or TIFF") const;

    /// Asks for each stored row in turn, from the top, and gives the image at the size that is kept.
    [[nodiscard]] std::shared_ptr<Image> collect(const std::function<void(int y, std::byte* row)>& readRow) const;
    /// The same for an image that has been decoded whole.
    [[nodiscard]] std::shared_ptr<Image> shrink(std::shared_ptr<Image> image) const;
    /// Warns of scaling down that was not asked for. The two functions above call it.
    void announce() const;

private:
    [[nodiscard]] std::string describe() const;

    ImageFormat stored_, kept_;
    int factor_ = 1;
    std::string_view kind_;
    LoadContext& context_;
};

} // namespace sheaf
