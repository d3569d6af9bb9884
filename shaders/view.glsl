// What one draw of the scene looks through, and into, as ViewUniforms has it. In a shadow pass, that is the light's.
layout(std140) uniform SheafView {
    mat4 viewProjection;         // From positions that are relative to the camera.
    mat4 previousViewProjection; // The same in the view's last frame.
    vec2 size;                   // Of the viewport, in pixels.
    float pixelScale;            // Pixels drawn for each pixel that the width of a line or point names.
    float exposure;
    float storesLight; // 1 if a later pass does the tone mapping.
    float leavesHoles; // 1 if a later pass shows the parts that skip it.
    float shapeMapBias; // In levels of a mipmap, for passes that draw only shapes.
    float pointSetback; // 1 in a pass with a depth bias, which OpenGL does not give to points.
} sheafView;
