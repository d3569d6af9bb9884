// Gives a point its square on the screen, out of which sheaf/points/disc.glsl cuts a disc.

vec3 projectionRow(int row) {
    return vec3(sheafView.viewProjection[0][row], sheafView.viewProjection[1][row], sheafView.viewProjection[2][row]);
}

float pixelsPerMeter(float w) {
    // The row for Y holds the projection's scale, and some of the row for W if the view is off its axis.
    vec3 up = projectionRow(1), ahead = projectionRow(3);
    return length(up - dot(up, ahead) * ahead) * sheafView.size.y / (2.0 * w);
}

// In the pixels that are drawn.
float discDiameter(float w) {
#ifdef POINT_SIZE
    float diameter = material.pointSize * sheafView.pixelScale;
#else
    float diameter = 2.0 * sheafView.pixelScale;
#endif
#ifdef POINT_DIAMETER
    diameter = max(diameter, material.pointDiameter * pixelsPerMeter(w));
#endif
    // A smaller disc could fall between the pixels' centres, and drivers draw no square much larger.
    return clamp(diameter, 1.42, 250.0);
}

void placePoint() {
    float w = gl_Position.w, diameter = discDiameter(w);
    // Drivers differ in which pixels they give a square's rim, so the disc stays clear of that.
    gl_PointSize = diameter + 1.0;

#ifdef SHAPE_ONLY
    // Discs face the light, so those of one surface overlap as scales do, and each would shade the next.
    if (sheafView.pointSetback != 0.0) {
        vec3 away = -normalize(projectionRow(2)) * 1.5 * diameter / pixelsPerMeter(w);
        vec4 setBack = gl_Position + sheafView.viewProjection * vec4(away, 0.0);
        gl_Position.z = setBack.z / setBack.w * w;
    }
#endif

    // A point whose centre is outside the picture would be dropped whole. So its square waits just inside the border,
    // from where it still covers all of the disc that shows.
    vec2 halfPicture = sheafView.size / 2.0, center = gl_Position.xy / w * halfPicture;
    vec2 inside = clamp(center, 0.02 - halfPicture, halfPicture - 0.02);
    vDisc = vec3(center - inside, diameter);
    bool isAtBorder = w > 0.0 && inside != center && length(vDisc.xy) < diameter / 2.0 + 1.0;
    if (isAtBorder) gl_Position.xy = inside / halfPicture * w;
}
