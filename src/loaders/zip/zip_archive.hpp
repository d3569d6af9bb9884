#pragma once

#include "loaders/common/expansion_budget.hpp"

#include <sheaf/resource/archive.hpp>

#include <mutex>

struct zip; // NOLINT(readability-identifier-naming): libzip's.

namespace sheaf {

/// A ZIP file in memory. libzip reads its structure, and libdeflate inflates it, several times faster than zlib would.
class ZipArchive final : public Archive {
public:
    /// Bytes that their one owner may change.
    struct Buffer {
        std::shared_ptr<char[]> bytes;
        std::size_t size = 0;
    };

    /// Reads the table of contents, or throws.
    ZipArchive(FileData file, const Limits& limits);

    [[nodiscard]] const std::vector<Entry>& entries() const override { return entries_; }
    [[nodiscard]] FileData read(std::size_t entry) const override;
    /// `read`, for a parser that works in place.
    [[nodiscard]] Buffer unpack(std::size_t entry) const;
    /// All that is unpacked counts against it.
    [[nodiscard]] ExpansionBudget& budget() const { return budget_; }

private:
    /// How an entry is stored.
    struct Packing {
        std::uint64_t index = 0, size = 0;
        std::uint32_t checksum = 0;
        std::uint16_t method = 0;
        bool isEncrypted = false;
    };

    void checkReadable(std::size_t entry) const;
    /// Fills `out` with an entry's bytes, as they are stored or unpacked. Returns whether it had that many.
    [[nodiscard]] bool copy(const Packing& packing, bool asStored, std::span<char> out) const;
    [[nodiscard]] bool inflate(const Packing& packing, std::span<char> out) const;

    FileData file_;
    std::uint64_t largestEntry_;
    mutable ExpansionBudget budget_;
    std::vector<Entry> entries_;
    std::vector<Packing> packings_;

    /// Guards `handle_`.
    mutable std::mutex mutex_;
    std::unique_ptr<::zip, void (*)(::zip*)> handle_;
};

} // namespace sheaf
