// For half floats, whose largest value is 65504: the square of 256 is already too large.

float largest(vec3 v) {
    v = abs(v);
    return max(max(v.x, v.y), max(v.z, 0.0001));
}

// Shrinks v first, so that its square fits a half float.
vec3 unit(vec3 v) {
    v /= largest(v);
    return v * inversesqrt(max(dot(v, v), 0.0001));
}

// Clamps the vector to a very distant light, so that its length fits a half float.
vec3 toLight(vec3 light, vec3 position) {
    return clamp(light - position, -37000.0, 37000.0);
}

// Shrinks the ray first, so that its square fits a half float.
// Never more than 160, so that four lights of intensity 100 fit too.
float attenuation(vec3 ray, vec3 k) {
    float size = largest(ray);
    float d = size * length(ray / size);
    return 1.0 / max(k.x + d * (k.y + d * k.z), 0.00625);
}

// Cook and Torrance's D F G / (4 N.L N.V), times N.L, with D's pi.
// Never more than 150, so that four lights of intensity 100 fit.
vec3 microfacet(vec3 N, vec3 L, vec3 V, float a, vec3 f0) {
    vec3 H = unit(L + V);
    float seen = masking(N, L, V, a) / (4.0 * max(dot(N, V), 0.001));
    float facets = seen * min(distribution(N, H, a), 60000.0 / max(seen, 1.0));
    return min(facets * min(fresnel(V, H, f0), 1.0), 150.0);
}
