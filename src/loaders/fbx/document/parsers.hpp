#pragma once

#include "loaders/fbx/document/record.hpp"

namespace sheaf::fbx {

/// A file's records, which point into its bytes.
struct RecordTree {
    Record root;
    /// 7400 is FBX 7.4. It is 0 if a text file does not say.
    std::int64_t version = 0;
};

[[nodiscard]] bool isBinaryFbx(std::string_view file);
[[nodiscard]] RecordTree parseBinary(std::string_view file, const Limits& limits);

[[nodiscard]] bool isTextFbx(std::string_view file);
[[nodiscard]] RecordTree parseText(std::string_view file, const Limits& limits);

inline void checkNesting(std::size_t depth, const Limits& limits) {
    if (depth > static_cast<std::size_t>(limits.nesting))
        fail(ErrorCode::LimitExceeded, "records are nested more than ", limits.nesting, " deep (Limits::nesting)");
}

} // namespace sheaf::fbx
