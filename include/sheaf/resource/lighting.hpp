#pragma once

namespace sheaf {

/// How particles and ribbons get their brightness.
enum class Lighting {
    Lit,      ///< From the frame's lights, shadows and environment: smoke, dust and tyre marks.
    Unlit,    ///< The colour is the light that they give.
    Additive, ///< The colour times alpha is added to what is behind, and hides nothing: fire, sparks and glows.
};

} // namespace sheaf
