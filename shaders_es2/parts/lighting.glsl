// The lighting. The same text runs in either stage. src/reference/lighting.rs computes the same on the CPU.

// normalize(), but a zero vector stays zero.
vec3 unit(vec3 v) {
    return v * inversesqrt(max(dot(v, v), 1e-18));
}

// V, the unit vector from the surface to the eye.
vec3 toEye(vec3 position) {
    return unit(uCamera - position);
}

// From the surface to the light. Made unit, it is L.
vec3 toLight(vec3 light, vec3 position) {
    return light - position;
}

// Light that has bounced everywhere: the same from every side.
vec3 ambientTerm() {
    return uAmbient;
}

// Lambert's law: a surface tilted from the light catches less
// of it, by the cosine N.L, and one that faces away gets none.
float diffuseTerm(vec3 N, vec3 L) {
    return max(dot(N, L), 0.0);
}

// The highlight, faded out where the surface turns from the
// light, so that none shows on the dark side.
float specularTerm(vec3 N, vec3 L, vec3 V) {
    return highlight(N, L, V) * smoothstep(0.0, 0.1, dot(N, L));
}

// Blinn-Phong: brightest where the normal N meets H,
// the direction halfway between L and V.
float highlight(vec3 N, vec3 L, vec3 V) {
    vec3 H = unit(L + V);
    return lobe(N, H);
}

// The cosine between A and B, to the power of the shininess.
// The test is needed: pow() is undefined for a negative base.
float lobe(vec3 A, vec3 B) {
    float cosine = dot(A, B);
    return cosine > 0.0 ? pow(cosine, uShininess) : 0.0;
}

// 1 - cos of the angle between A and B, in units of 1/2048,
// which is the spacing of half floats just below 1.
float gap(vec3 A, vec3 B) {
    return 2048.0 * (1.0 - dot(A, B));
}

// 1 / (constant + linear d + quadratic d^2), never more than 1000.
float attenuation(vec3 ray, vec3 k) {
    float d = length(ray);
    return 1.0 / max(k.x + d * (k.y + d * k.z), 0.001);
}

// 1 inside the inner cone, 0 outside the outer one.
float spot(vec3 L, vec3 axis, vec2 cone) {
    return 1.0 - smoothstep(cone.x, cone.y, 1.0 - dot(L, axis));
}
