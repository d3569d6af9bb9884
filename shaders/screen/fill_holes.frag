// Gives glass something to show where parts that skip tone mapping have left holes in the light.
uniform sampler2D sheafExactBelow;

void main() {
    vec4 exact = texelFetch(sheafExactBelow, ivec2(gl_FragCoord.xy), 0);
    fragmentColor = vec4(exact.rgb / max(frame.exposure, 1e-6), exact.a);
}
