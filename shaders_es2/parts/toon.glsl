// Shading as in a cartoon. src/reference/toon.rs computes the same on the CPU.

// 0 below the threshold, 1 from there on.
float edge(float threshold, float x) {
    return step(threshold, x);
}

// Rounds the light to the nearest of a few levels.
float banded(float light) {
    float level = light * uBands;
    return (floor(level) + edge(floor(level) + 0.5, level)) / uBands;
}

// Near its outline a round surface turns from the eye, so N.V is small.
float inwards(vec3 N, vec3 V) {
    return abs(dot(N, V));
}

float rimLight(vec3 N, vec3 V) {
    return uRim * (1.0 - edge(uOutline + 0.2, inwards(N, V)));
}

// 0 where the outline is drawn.
float uninked(vec3 N, vec3 V) {
    return edge(uOutline, inwards(N, V));
}
