#pragma once

#include <sheaf/resource/load_options.hpp>

#include "core/text.hpp"

#include <algorithm>
#include <atomic>
#include <cstdint>

namespace sheaf {

/// Counts the memory that a file's compressed, sparse or repeated data asks for, before it is allocated. Besides
/// `Limits::decodedBytes` it holds a file to a multiple of its own size, so that a few bytes cannot ask for gigabytes.
/// Safe from several threads.
class ExpansionBudget {
public:
    ExpansionBudget(const Limits& limits, std::uint64_t fileBytes) : limit_(limits.decodedBytes), read_(fileBytes) {}

    /// Counts more bytes as input.
    void credit(std::uint64_t bytes) { read_ += bytes; }

    /// Throws unless there is room for `count` more things of `size` bytes each.
    void spend(std::uint64_t count, std::uint64_t size) {
        if (size == 0) return;
        if (count > limit_ / size || spent_.fetch_add(count * size) + count * size > limit_)
            fail(ErrorCode::LimitExceeded, "the data expands to more than ", limit_,
                 " bytes; raise Limits::decodedBytes if the file is trusted");
        if (spent_ > allowance + ratio * read_)
            fail(ErrorCode::LimitExceeded, "the data expands to more than ", ratio,
                 " times its own size; a count in the file is probably damaged");
    }

private:
    static constexpr std::uint64_t allowance = 64 << 20, ratio = 1000;

    std::uint64_t limit_;
    std::atomic<std::uint64_t> read_, spent_ = 0;
};

} // namespace sheaf
