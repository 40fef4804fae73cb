// Simple offset: assumes that the depth here holds nearby too.
vec2 parallax(vec2 uv, vec2 shift) {
    return uv + shift * depthAt(uv);
}
