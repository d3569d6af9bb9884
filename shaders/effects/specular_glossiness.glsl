#include "sheaf/effects/common.glsl"

#define SPECULAR

void surface(inout Surface s) {
    applyCommonMaps(s);
    vec4 both = vec4(material.specular, material.glossiness) * specularGlossinessMap();
    s.baseColor = material.diffuse * diffuseMap();
    applyScalarColors(s);
    s.roughness = 1.0 - both.a;
    // The default index of refraction reflects 0.04, which this scales to the given reflectance.
    s.specularColor = both.rgb / 0.04;
    s.emissive *= material.emissiveStrength;
    s.occlusion = vec3(mix(1.0, occlusionMap().r, material.occlusionStrength));
}
