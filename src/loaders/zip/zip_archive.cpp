#include "loaders/zip/zip_archive.hpp"

#include "core/at_end.hpp"
#include "core/large_array.hpp"

#include <libdeflate.h>
#include <zip.h>

namespace sheaf {
namespace {

zip_t* openZip(const FileData& file) {
    zip_error_t error;
    zip_error_init(&error);
    const AtEnd release([&] { zip_error_fini(&error); });
    zip_source_t* source = zip_source_buffer_create(file.bytes.data(), file.bytes.size(), 0, &error);
    if (!source) throw std::bad_alloc();
    if (zip_t* archive = zip_open_from_source(source, ZIP_RDONLY, &error)) return archive;
    zip_source_free(source);
    if (zip_error_code_zip(&error) == ZIP_ER_MULTIDISK)
        fail(ErrorCode::Unsupported, "it is one piece of a ZIP archive that was split; join or unpack the pieces");
    fail(ErrorCode::InvalidData, "the ZIP archive's table of contents cannot be read (", zip_error_strerror(&error),
         "); the download may be incomplete");
}

/// Not a vector, which would first fill the memory with zeros.
ZipArchive::Buffer uninitialized(std::size_t size) {
    ZipArchive::Buffer buffer{std::shared_ptr<char[]>(new char[size]), size};
    preferHugePages(buffer.bytes.get(), size);
    return buffer;
}

} // namespace

ZipArchive::ZipArchive(FileData file, const Limits& limits)
    : file_(std::move(file)), largestEntry_(limits.fileBytes), budget_(limits, file_.bytes.size()),
      handle_(openZip(file_), zip_discard) {
    const zip_int64_t count = zip_get_num_entries(handle_.get(), 0);
    for (zip_int64_t index = 0; index < count; ++index) {
        zip_stat_t facts;
        if (zip_stat_index(handle_.get(), index, ZIP_FL_ENC_GUESS, &facts) != 0 || !facts.name)
            fail(ErrorCode::InvalidData, "the ZIP archive's table of contents is damaged; download it again");
        std::string name = facts.name;
        std::ranges::replace(name, '\\', '/'); // As PowerShell writes them.
        if (name.empty() || name.ends_with('/')) continue;
        entries_.push_back({std::move(name), facts.size});
        packings_.push_back(
            {facts.index, facts.comp_size, facts.crc, facts.comp_method, facts.encryption_method != ZIP_EM_NONE});
    }
}

FileData ZipArchive::read(std::size_t entry) const {
    const auto [bytes, size] = unpack(entry);
    return {std::as_bytes(std::span(bytes.get(), size)), std::shared_ptr<const void>(bytes, bytes.get())};
}

void ZipArchive::checkReadable(std::size_t entry) const {
    if (entry >= entries_.size())
        fail(ErrorCode::InvalidArgument, "the archive has no entry ", entry, ", only ", entries_.size());
    const auto& [name, size] = entries_[entry];
    const Packing& packing = packings_[entry];
    if (packing.isEncrypted) fail(ErrorCode::Unsupported, '"', name, "\" needs a password; unpack the archive first");
    if (zip_compression_method_supported(packing.method, 0) == 0)
        fail(ErrorCode::Unsupported, '"', name, "\" is packed with method ", packing.method,
             ", which libzip lacks; unpack the archive first");
    if (size > largestEntry_)
        fail(ErrorCode::LimitExceeded, '"', name, "\" has ", size, " bytes, and the limit is ", largestEntry_,
             " (Limits::fileBytes)");
}

ZipArchive::Buffer ZipArchive::unpack(std::size_t entry) const {
    checkReadable(entry);
    const auto& [name, size] = entries_[entry];
    const Packing& packing = packings_[entry];
    budget_.spend(size, 1);
    Buffer buffer = uninitialized(size);
    const std::span out(buffer.bytes.get(), buffer.size);
    const bool isWhole =
        size == 0 || (packing.method == ZIP_CM_DEFLATE ? inflate(packing, out) : copy(packing, false, out));
    if (!isWhole || libdeflate_crc32(0, out.data(), out.size()) != packing.checksum)
        fail(ErrorCode::InvalidData, '"', name, "\" is damaged in the archive; download it again");
    return buffer;
}

bool ZipArchive::copy(const Packing& packing, bool asStored, std::span<char> out) const {
    const std::scoped_lock lock(mutex_);
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
        zip_fopen_index(handle_.get(), packing.index, asStored ? ZIP_FL_COMPRESSED : 0), zip_fclose);
    return file && zip_fread(file.get(), out.data(), out.size()) == std::ssize(out);
}

bool ZipArchive::inflate(const Packing& packing, std::span<char> out) const {
    if (packing.size > file_.bytes.size()) return false;
    // Entries may overlap, so even their stored bytes can add up to far more than the file.
    if (packing.size > out.size()) budget_.spend(packing.size - out.size(), 1);
    const auto [packed, size] = uninitialized(packing.size);
    if (!copy(packing, true, {packed.get(), size})) return false;
    const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!inflater) throw std::bad_alloc();
    return libdeflate_deflate_decompress(inflater.get(), packed.get(), size, out.data(), out.size(), nullptr) ==
           LIBDEFLATE_SUCCESS;
}

} // namespace sheaf
