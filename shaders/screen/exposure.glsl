// What stored light is multiplied by when it is shown.
#ifdef AUTO_EXPOSURE
uniform sampler2D sheafExposure;

// One half float is too coarse to adapt in small steps, so the stops are the sum of two.
float meteredStops() { return dot(texelFetch(sheafExposure, ivec2(0), 0).rg, vec2(1.0)); }
float pictureExposure() { return frame.exposure * exp2(meteredStops()); }
#else
float pictureExposure() { return frame.exposure; }
#endif
