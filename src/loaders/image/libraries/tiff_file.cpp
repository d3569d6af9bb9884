#include "loaders/image/libraries/tiff_file.hpp"

#include "core/text.hpp"
#include "loaders/image/image_plan.hpp"

#include <array>
#include <cstdio>
#include <cstring>

namespace sheaf {

TiffFile::TiffFile(std::span<const std::byte> bytes) : bytes_(bytes) {
    const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                   TIFFOpenOptionsFree);
    if (!options) throw std::bad_alloc();
    // Its tables are in proportion to the file, and its buffers to what the caller has checked.
    constexpr tmsize_t allowance = tmsize_t{1} << 30;
    TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), std::max<tmsize_t>(allowance, std::ssize(bytes)));
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), noteError, this);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), noteWarning, this);

    const auto write = [](thandle_t, void*, tmsize_t) { return tmsize_t{0}; };
    const auto close = [](thandle_t) { return 0; };
    const auto sizeOf = [](thandle_t self) { return toff_t{static_cast<TiffFile*>(self)->size()}; };
    const auto map = [](thandle_t self, void** start, toff_t* length) {
        *start = const_cast<std::byte*>(static_cast<TiffFile*>(self)->bytes_.data());
        *length = static_cast<TiffFile*>(self)->size();
        return 1;
    };
    const auto unmap = [](thandle_t, void*, toff_t) {};
    handle_.reset(TIFFClientOpenExt("TIFF", "r", this, read, write, seek, close, sizeOf, map, unmap, options.get()));
    check(handle_ != nullptr);
    if (isCutShort_) failAsCutShort("TIFF");
    // It has got past whatever it has complained of so far.
    firstError_.clear();
}

void TiffFile::check(bool succeeded) const {
    if (!succeeded)
        fail(ErrorCode::InvalidData, "cannot decode the TIFF image: ", firstError_.empty() ? "corrupt" : firstError_,
             "; the file may be incomplete");
}

tmsize_t TiffFile::read(thandle_t self, void* buffer, tmsize_t wanted) {
    TiffFile& file = *static_cast<TiffFile*>(self);
    if (file.position_ >= file.size()) return 0;
    const std::size_t count = std::min<std::uint64_t>(wanted, file.size() - file.position_);
    std::memcpy(buffer, &file.bytes_[file.position_], count);
    file.position_ += count;
    return static_cast<tmsize_t>(count);
}

toff_t TiffFile::seek(thandle_t self, toff_t offset, int origin) {
    TiffFile& file = *static_cast<TiffFile*>(self);
    if (origin == SEEK_CUR) offset += file.position_;
    if (origin == SEEK_END) offset += file.size();
    return file.position_ = offset;
}

/// libtiff does without a tag that lies past the end, even if it is the palette.
int TiffFile::noteWarning(TIFF* /*tiff*/, void* self, const char* /*module*/, const char* format,
                          va_list /*arguments*/) {
    if (std::string_view(format).starts_with("IO error")) static_cast<TiffFile*>(self)->isCutShort_ = true;
    return 1;
}

int TiffFile::noteError(TIFF* /*tiff*/, void* self, const char* /*module*/, const char* format, va_list arguments) {
    std::array<char, 200> text{};
    std::vsnprintf(text.data(), text.size(), format, arguments);
    if (std::string& first = static_cast<TiffFile*>(self)->firstError_; first.empty()) first = text.data();
    return 1;
}

} // namespace sheaf
