// A surface of tiny mirrors. src/reference/microfacet.rs computes the same on the CPU.

// The width of the lobe. Squared, the roughness looks even.
// Below 0.1 the peak would not fit a half float.
float spread(float roughness) {
    return max(roughness * roughness, 0.01);
}

// D, times pi: how many facets face H, and so mirror L into V (GGX).
// |N x H|^2 is 1 - (N.H)^2, in a form that half floats keep.
float distribution(vec3 N, vec3 H, float a) {
    vec3 across = cross(N, H) / a;
    float along = max(dot(N, H), 0.0);
    float k = 1.0 / (a * max(dot(across, across) + along * along, 0.5));
    return k * k;
}

// The share of the facets that is in sight from one direction (Smith).
float unhidden(float cosine, float a) {
    float c = max(cosine, 0.0);
    return 2.0 * c / (c + sqrt(mix(c * c, 1.0, a * a)));
}

// G: the share that both the light and the eye can see.
float masking(vec3 N, vec3 L, vec3 V, float a) {
    return unhidden(dot(N, L), a) * unhidden(dot(N, V), a);
}

// 0 straight on, 1 at a grazing angle (Schlick).
float grazing(float cosine) {
    return pow(clamp(1.0 - cosine, 0.0, 1.0), 5.0);
}

// F: the share that a facet mirrors. Straight on, it is f0.
vec3 fresnel(vec3 V, vec3 H, vec3 f0) {
    return mix(f0, vec3(1.0), grazing(dot(V, H)));
}

// Cook and Torrance's D F G / (4 N.L N.V), times N.L. D carries
// a pi, since the scattered term is not divided by one.
vec3 microfacet(vec3 N, vec3 L, vec3 V, float a, vec3 f0) {
    vec3 H = unit(L + V);
    float seen = masking(N, L, V, a) / (4.0 * max(dot(N, V), 0.001));
    return distribution(N, H, a) * seen * fresnel(V, H, f0);
}

// Only light that is not mirrored, on its way in or out, can
// be scattered. A metal scatters none. N is the normal before
// any map, which could turn it from the eye and leave black bands.
float scatteredShare(vec3 N, vec3 L, vec3 V, float metallic) {
    float enters = 0.96 * (1.0 - grazing(dot(N, L)));
    float leaves = 0.96 * (1.0 - grazing(dot(N, V)));
    return (1.0 - metallic) * enters * leaves;
}

// 0 is black, 1 is mid grey, and the highest peak is white.
vec3 showPeak(float height) {
    return vec3(height / (1.0 + height));
}
