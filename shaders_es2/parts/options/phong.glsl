// Phong: brightest where the mirrored beam R meets the eye.
float highlight(vec3 N, vec3 L, vec3 V) {
    vec3 R = 2.0 * dot(N, L) * N - L;
    return lobe(R, V);
}
