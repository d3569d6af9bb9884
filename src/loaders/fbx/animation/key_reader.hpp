#pragma once

#include "loaders/fbx/animation/key_curve.hpp"
#include "loaders/fbx/document/document.hpp"

namespace sheaf::fbx {

/// Reads the times and the curves of one file.
class KeyReader {
public:
    explicit KeyReader(const Document& document);

    void startClockAt(double ticks) { zero_ = ticks; }
    [[nodiscard]] float seconds(double ticks) const { return static_cast<float>((ticks - zero_) / ticksPerSecond_); }
    /// From an `AnimationCurve`, or from a `Channel` of FBX 6. None if it has no keys.
    [[nodiscard]] std::optional<KeyCurve> read(const Record& curve) const;

private:
    [[nodiscard]] std::vector<Key> readArrays(const Record& curve) const;
    [[nodiscard]] std::vector<float> readAttributeData(const Record& data) const;
    [[nodiscard]] std::vector<Key> readList(const Record& list) const;

    const Document* document_;
    double ticksPerSecond_ = 46'186'158'000, zero_ = 0;
};

} // namespace sheaf::fbx
