// Follows a plain program's fragment shader, whose `main` has been renamed and whose output is PLAIN_OUTPUT.
#include "sheaf/view.glsl"
#include "sheaf/passes/cut_out.glsl"
#include "sheaf/passes/output.glsl"

uniform float sheafAlphaCutoff;

vec4 sheafWithAlpha(vec3 shown) { return vec4(shown, 1.0); }
vec4 sheafWithAlpha(vec4 shown) { return shown; }
void sheafStore(out vec3 destination, vec4 value) { destination = value.rgb; }
void sheafStore(out vec4 destination, vec4 value) { destination = value; }

void main() {
    plainMain();
    vec4 sheafShown = clamp(sheafWithAlpha(PLAIN_OUTPUT), 0.0, 1.0);
#ifdef ALPHA_MASK
    sheafShown.a = sheafCutOutCoverage(sheafShown.a, sheafAlphaCutoff);
    if (sheafShown.a == 0.0) discard;
#endif
#if !defined(ALPHA_BLEND) && !defined(ALPHA_ONLY)
    sheafShown.a = 1.0;
#endif
    vec3 sheafLinear = mix(pow((sheafShown.rgb + 0.055) / 1.055, vec3(2.4)), sheafShown.rgb / 12.92,
                           lessThan(sheafShown.rgb, vec3(0.04045)));
    vec3 sheafGlow = max(sheafLinear - sheafShown.a, 0.0);
#ifdef ALPHA_PREMULTIPLIED
    sheafLinear = (sheafLinear - sheafGlow) / max(sheafShown.a, 1e-6);
#endif
    sheafStore(PLAIN_OUTPUT, sheafSurfaceOutput(sheafLinear, sheafShown.a, sheafGlow));
}
