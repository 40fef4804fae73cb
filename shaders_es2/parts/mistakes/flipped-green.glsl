// MISTAKE: green is taken to point down the image.
vec3 bend(vec3 n, vec3 T, vec3 B, vec3 N) {
    return unit(n.x * T - n.y * B + n.z * N);
}
