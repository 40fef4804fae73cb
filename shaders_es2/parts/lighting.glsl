// The lighting. The same text runs in either stage; src/reference/lighting.rs is its twin.

// normalize(), but a zero vector stays zero.
vec3 unit(vec3 v) {
    return v * inversesqrt(max(dot(v, v), 1e-18));
}

vec3 toEye(vec3 position) {
    return unit(uCamera - position);
}

vec3 toLight(vec3 light, vec3 position) {
    return light - position;
}

// Light that has bounced everywhere: the same from every side.
vec3 ambientTerm() {
    return uAmbient;
}

// A tilted surface catches less of the beam.
float diffuseTerm(vec3 N, vec3 L) {
    return max(dot(N, L), 0.0);
}

// The highlight fades out where the surface turns from the light.
float specularTerm(vec3 N, vec3 L, vec3 V) {
    return highlight(N, L, V) * smoothstep(0.0, 0.1, dot(N, L));
}

// Blinn: brightest where N is halfway between L and V.
float highlight(vec3 N, vec3 L, vec3 V) {
    vec3 H = unit(L + V);
    return lobe(N, H);
}

// pow() is undefined for a base of zero or less.
float lobe(vec3 A, vec3 B) {
    float cosine = dot(A, B);
    return cosine > 0.0 ? pow(cosine, uShininess) : 0.0;
}

// 1 - cos of the angle between A and B, in 2048ths: the steps of a half float just below 1.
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
