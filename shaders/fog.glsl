// The share of light that gets through the fog to the camera.
#ifdef HEIGHT_FOG
// Heights are above the fog's base, in units of `Fog::height`. Floats end soon after these limits.
float fogDensity(float height) { return frame.fog.a * exp(clamp(-height, -80.0, 40.0)); }

float fogHeight(vec3 position) { return frame.fogLayer.x + position.y * frame.fogLayer.y; }

// An orthographic camera's rays start all over its plane.
vec3 fogRayStart(vec3 position) {
    vec3 back = frame.orientation[2];
    return (position - back * dot(position, back)) * (1.0 - frame.perspective);
}

float seenThroughFog(vec3 position) {
    vec3 start = fogRayStart(position);
    float rise = abs(position.y - start.y) * frame.fogLayer.y;
    // The mean density along the ray, as a share of that at its lower end. The series is for where floats would cancel.
    float mean = rise < 0.01 ? 1.0 - rise / 2.0 : (1.0 - exp(-rise)) / rise;
    return exp(-fogDensity(min(fogHeight(start), fogHeight(position))) * mean * distance(start, position));
}

// For a ray through `position` that never ends. Only one that rises leaves the fog.
float skySeenThroughFog(vec3 position) {
    vec3 direction = -normalize(directionToEye(position));
    if (direction.y <= 0.0) return 0.0;
    return exp(-fogDensity(fogHeight(fogRayStart(position))) / max(direction.y * frame.fogLayer.y, 1e-20));
}
#else
float seenThroughFog(vec3 position) { return exp(-frame.fog.a * length(position)); }
#endif
