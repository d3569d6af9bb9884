#pragma once

#include "batch/rays/records.hpp"

namespace sheaf::rays {

/// The shaders' own code for reading a table, as C++. It changes nothing, but GLSL has no `const` for functions.
class TableReader {
public:
    explicit TableReader(const Entry* entries, int scene = 0) : entries_(entries), scene_(scene) {}

#include "shaders/rays/texels.glsl"

#include "shaders/rays/looks.glsl"
#include "shaders/rays/surfaces.glsl"

    [[nodiscard]] uvec4 bitsAt(int entry) const { return entries_[entry].bits(); }
    [[nodiscard]] ivec4 integersAt(int entry) const { return bitsAt(entry); }
    [[nodiscard]] vec4 numbersAt(int entry) const { return entries_[entry].numbers(); }
    [[nodiscard]] int sceneRecord() const { return scene_; }

private:
    const Entry* entries_;
    int scene_;
};

} // namespace sheaf::rays
