// The shadows that rays have found for this pixel.
uniform usampler2D tracedShadows;

// The share of each colour that arrives from the frame's light of that number.
vec3 tracedShadow(int number) {
    uvec4 slots = texelFetch(tracedShadows, ivec2(gl_FragCoord.xy * frame.size / sheafView.size), 0);
    bvec4 isIt = equal(slots >> 24u, uvec4(number & 0xFF));
    uint slot = isIt.x ? slots.x : isIt.y ? slots.y : isIt.z ? slots.z : slots.w;
    return vec3(uvec3(slot, slot >> 8, slot >> 16) & 0xFFu) / 255.0;
}
