#include "loaders/assimp/file_bridge.hpp"

#include "loaders/common/text_scanner.hpp"

#include <assimp/IOStream.hpp>

#include <algorithm>

namespace sheaf {
namespace {

class ByteStream final : public Assimp::IOStream {
public:
    explicit ByteStream(FileData data) : data_(std::move(data)) {}

    std::size_t Read(void* buffer, std::size_t size, std::size_t count) override {
        if (size == 0) return 0;
        count = std::min(count, (FileSize() - position_) / size);
        std::copy_n(data_.bytes.data() + position_, size * count, static_cast<std::byte*>(buffer));
        position_ += size * count;
        return count;
    }
    aiReturn Seek(std::size_t offset, aiOrigin origin) override {
        // Offsets that go backwards arrive wrapped around, and the sum unwraps them.
        const std::size_t target =
            offset + (origin == aiOrigin_SET ? 0 : (origin == aiOrigin_CUR ? position_ : FileSize()));
        if (target > FileSize()) return aiReturn_FAILURE;
        position_ = target;
        return aiReturn_SUCCESS;
    }
    [[nodiscard]] std::size_t Tell() const override { return position_; }
    [[nodiscard]] std::size_t FileSize() const override { return data_.bytes.size(); }
    std::size_t Write(const void* /*buffer*/, std::size_t /*size*/, std::size_t /*count*/) override { return 0; }
    void Flush() override {}

private:
    FileData data_;
    std::size_t position_ = 0;
};

std::string lastPart(std::string_view name) {
    return std::string(name.substr(name.find_last_of("/\\") + 1));
}

} // namespace

FileBridge::FileBridge(std::string mainName, FileData mainData, LoadContext& context) : context_(context) {
    contents_.emplace(std::move(mainName), std::move(mainData));
}

std::optional<FileData> FileBridge::fetch(const char* name) const {
    // Each level of included scenes multiplies Assimp's attempts at a name, and only an exception stops them.
    constexpr std::size_t mostLookups = 1'000'000;
    if (++lookups_ > mostLookups || runaway_) stop(name);
    const auto [entry, isNew] = contents_.try_emplace(name);
    if (!isNew) return entry->second;

    Record& record = records_[lastPart(name)];
    try {
        entry->second = context_.read({.name = nameToUtf8(name)});
        record.failure.reset();
        record.found = true;
    } catch (const Error& error) {
        if (!record.found && (!record.failure || record.failure->code() == ErrorCode::NotFound)) record.failure = error;
    }
    return entry->second;
}

void FileBridge::stop(const char* name) const {
    if (!runaway_)
        runaway_.emplace(
            ErrorCode::LimitExceeded,
            concat(nameToUtf8(name), " is asked for over and over; if a scene includes itself, remove the cycle"));
    throw Error(*runaway_);
}

bool FileBridge::Exists(const char* name) const {
    return fetch(name).has_value();
}

Assimp::IOStream* FileBridge::Open(const char* name, const char* mode) {
    const auto data = mode[0] == 'r' ? fetch(name) : std::nullopt;
    if (!data) return nullptr;
    // Assimp follows a scene that includes itself until the stack runs out. It also opens a file once for each format
    // that it might be, hence the margin.
    if (++records_[lastPart(name)].timesOpened > 200 + static_cast<std::size_t>(context_.limits().nesting)) stop(name);
    return new ByteStream(*data);
}

void FileBridge::Close(Assimp::IOStream* stream) {
    delete stream;
}

std::vector<Error> FileBridge::failures() const {
    if (runaway_) return {*runaway_};
    std::vector<Error> errors;
    for (const auto& [name, record] : records_)
        if (record.failure) errors.push_back(*record.failure);
    return errors;
}

} // namespace sheaf
