#pragma once

#include <sheaf/core/handle.hpp>

namespace sheaf {

/// An animation that is playing.
using PlaybackId = Handle<struct PlaybackTag>;

/// How one animation of one model plays. The pose depends on these values alone, not on how they were reached.
struct Playback {
    /// In seconds on the animation's own clock, as its keys are.
    double time = 0;
    /// Negative plays backwards.
    double speed = 1;
    /// Its share in a blend. Weights that add up to more than 1 are scaled down, and the rest pose makes up for less.
    float weight = 1;
    /// Otherwise it holds its first and last pose.
    bool loop = true;
    bool paused = false; ///< Its pose stays in force.
};

} // namespace sheaf
