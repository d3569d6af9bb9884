#include "resource/disk_source.hpp"

#include "core/large_array.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"

#include <cerrno>
#include <fstream>

namespace sheaf {
namespace fs = std::filesystem;

std::optional<fs::path> DiskSource::canonical(const fs::path& path) const {
    std::error_code error;
    fs::path resolved = fs::canonical(path, error);
    return error ? std::nullopt : std::optional(std::move(resolved));
}

std::optional<std::uint64_t> DiskSource::fileSize(const fs::path& path) const {
    std::error_code error;
    if (!fs::is_regular_file(path, error)) return std::nullopt;
    const std::uint64_t size = fs::file_size(path, error);
    return error ? std::nullopt : std::optional(size);
}

std::vector<fs::path> DiskSource::list(const fs::path& folder) const {
    std::vector<fs::path> names;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
        names.push_back(entry->path().filename());
    return names;
}

std::int64_t DiskSource::version(const fs::path& path) const {
    // The size tells writes apart that fall in one tick of the clock.
    std::error_code error;
    const auto ticks = static_cast<std::int64_t>(fs::last_write_time(path, error).time_since_epoch().count());
    return ticks ^ static_cast<std::int64_t>(fs::file_size(path, error) << 32);
}

std::int64_t DiskSource::folderVersion(const fs::path& folder) const {
    using namespace std::chrono_literals;
    std::error_code error;
    const fs::file_time_type changed = fs::last_write_time(folder, error);
    if (error) return 0;
    // A further change within the same tick of the file system's clock would not show. Some count whole seconds.
    const auto tick = changed.time_since_epoch() % 1s == 0s ? 2000ms : 20ms;
    if (fs::file_time_type::clock::now() - changed < tick) return 0;
    return static_cast<std::int64_t>(changed.time_since_epoch().count());
}

FileData DiskSource::read(const fs::path& path) const {
    const auto size = static_cast<std::size_t>(fileSize(path).value_or(0));
    std::ifstream file(path, std::ios::binary);
    if (!file) fail(ErrorCode::Io, "cannot open ", toText(path), ": ", std::generic_category().message(errno));
    // Not a vector, which would first fill the memory with zeros.
    const std::shared_ptr<char[]> buffer(new char[size]);
    preferHugePages(buffer.get(), size);
    if (!file.read(buffer.get(), static_cast<std::streamsize>(size)))
        fail(ErrorCode::Io, "could read only ", file.gcount(), " of the ", size, " bytes of ", toText(path));
    return {std::as_bytes(std::span(buffer.get(), size)), std::shared_ptr<const void>(buffer, buffer.get())};
}

} // namespace sheaf
