#pragma once

namespace sheaf {

/// A back end that can store a shader's colours in an sRGB target as they are. batch/software is its only user.
class IRawSrgb {
public:
    [[nodiscard]] virtual bool canStoreRawSrgb() const = 0;
    /// Holds for draws until it is set again. Clears and copies always encode.
    virtual void storeRawSrgb(bool isRaw) = 0;

protected:
    ~IRawSrgb() = default;
};

} // namespace sheaf
