// A checkerboard of solid cells. On each axis, side is 1 in an even cell
// and -1 in an odd one; it crosses over within one pixel, for a smooth edge.
// The clamp keeps a ball's poles from blending with a ninth cell.
vec3 checker(vec3 cell) {
    vec3 fromEdge = abs(mod(clamp(cell, -3.5, 3.5) - 0.5, 2.0) - 1.0) - 0.5;
    vec3 side = clamp(2.0 * fromEdge / max(fwidth(cell), 0.001), -1.0, 1.0);
    return mix(uColor, uCheckerColor, 0.5 - 0.5 * side.x * side.y * side.z);
}

// How much of this pixel the sphere covers.
float coverage() {
    float inside = 1.0 - dot(vDisc, vDisc);
    return min(inside / max(fwidth(inside), 0.001) + 0.5, 1.0);
}

// 0 below the threshold and 1 above it, crossing over within one pixel.
float edge(float threshold, float x) {
    return clamp((x - threshold) / max(fwidth(x), 0.001) + 0.5, 0.0, 1.0);
}
