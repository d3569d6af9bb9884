#pragma once

#include <tiffio.h>

#include <cstddef>
#include <memory>
#include <span>
#include <string>

namespace sheaf {

/// The first image of a TIFF file in memory, opened by libtiff, which prints nothing.
class TiffFile {
public:
    explicit TiffFile(std::span<const std::byte> bytes);
    TiffFile(const TiffFile&) = delete;
    TiffFile& operator=(const TiffFile&) = delete;

    [[nodiscard]] TIFF* get() const { return handle_.get(); }
    [[nodiscard]] std::size_t size() const { return bytes_.size(); }

    /// `Value` must be the type that libtiff has for the tag.
    template <class Value>
    [[nodiscard]] Value field(std::uint32_t tag, Value ifAbsent = {}) const {
        TIFFGetFieldDefaulted(get(), tag, &ifAbsent);
        return ifAbsent;
    }

    /// Throws libtiff's complaint unless a call has `succeeded`.
    void check(bool succeeded) const;

private:
    static tmsize_t read(thandle_t self, void* buffer, tmsize_t wanted);
    static toff_t seek(thandle_t self, toff_t offset, int origin);
    static int noteWarning(TIFF* tiff, void* self, const char* module, const char* format, va_list arguments);
    static int noteError(TIFF* tiff, void* self, const char* module, const char* format, va_list arguments);

    std::span<const std::byte> bytes_;
    std::uint64_t position_ = 0;
    std::string firstError_;
    bool isCutShort_ = false;
    std::unique_ptr<TIFF, decltype(&TIFFClose)> handle_{nullptr, TIFFClose};
};

} // namespace sheaf
