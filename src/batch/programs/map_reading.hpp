#pragma once

#include <compare>

namespace sheaf {

/// What a shader must do to read a map as RGBA with V up. Other images are converted as they are uploaded, but blocks
/// go to the device as they are: those of BC6H and BC7 cannot even be turned over.
struct MapReading {
    /// Which of the texel's channels mean something.
    enum class Channels { All, Opaque, Grey, NormalXy };

    bool isTopRowFirst = false;
    Channels channels = Channels::All;
    bool firstIsAlpha = false;

    friend auto operator<=>(const MapReading&, const MapReading&) = default;
};

} // namespace sheaf
