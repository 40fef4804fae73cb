// Steep parallax: takes the first layer under the surface.
vec2 parallax(vec2 uv, vec2 shift) {
    return uv + shift * march(uv, shift).x;
}
