// What a user's full-screen pass can call. It defines `vec4 process(vec2 uv)`. In a tile too, `uv` runs over the whole
// picture.
uniform sampler2D depth;

// Linear light before tone mapping, premultiplied by alpha, which is 0 where a plain background will show.
vec4 sceneColor(vec2 uv) { return readSource(uvInTile(uv)); }
// Metres along the view axis.
float sceneDepth(vec2 uv) { return linearDepth(textureLod(depth, uvInTile(uv), 0.0).r); }

vec4 process(vec2 uv);

void main() {
    fragmentColor = process(uvInWhole(vUv));
}
