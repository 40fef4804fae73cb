// For half floats, which are coarse near 1 and fine near 0: small angles are computed from A - B, not from a cosine.

// 1 - cos of the angle between A and B, in units of 1/2048. It equals |A - B|^2 / 2,
// which keeps the bits that a cosine near 1 would lose.
float gap(vec3 A, vec3 B) {
    vec3 apart = 32.0 * (A - B);
    return dot(apart, apart);
}

// cos^n = exp(n log(1 - x)), and log(1 - x) is close to -x / (1 - x/2) for small x.
float lobe(vec3 A, vec3 B) {
    float x = gap(A, B);
    if (x < 512.0) return exp(-uShininess / 2048.0 * x / (1.0 - x / 4096.0));
    float cosine = dot(A, B);
    return cosine > 0.0 ? pow(cosine, uShininess) : 0.0;
}

// 1 inside the inner cone, 0 outside the outer one.
float spot(vec3 L, vec3 axis, vec2 cone) {
    return 1.0 - smoothstep(2048.0 * cone.x, 2048.0 * cone.y, gap(L, axis));
}
