#pragma once

#include <sheaf/export.hpp>

#include <stdexcept>
#include <string>

namespace sheaf {

/// The kind of a failure, for programs that react to it.
enum class ErrorCode {
    NotFound,        ///< A file or a named thing does not exist.
    AccessDenied,    ///< A file names a place outside the folders that may be read.
    AlreadyExists,   ///< Saving would replace a file.
    Io,              ///< The system could not read or write a file.
    UnknownFormat,   ///< No loader recognises the data.
    InvalidData,     ///< The format is known and the data is broken.
    Unsupported,     ///< Valid, but beyond what Sheaf or the device can do.
    LimitExceeded,   ///< Larger than a documented limit.
    InvalidArgument, ///< A call that breaks its contract.
    StaleHandle,     ///< A handle to something that was removed, or that belongs to another owner.
    Shader,          ///< A shader did not compile or link.
    Device,          ///< No usable device, or the device failed.
    Cancelled,       ///< The caller stopped a load.
};

/// What every failure throws. The message says what went wrong, where, and what to do about it.
class SHEAF_API Error : public std::runtime_error {
public:
    /// `message` becomes `what()`.
    Error(ErrorCode code, const std::string& message);
    ~Error() override;

    /// The kind of failure, for a program to act on.
    [[nodiscard]] ErrorCode code() const noexcept { return code_; }

private:
    ErrorCode code_;
};

} // namespace sheaf
